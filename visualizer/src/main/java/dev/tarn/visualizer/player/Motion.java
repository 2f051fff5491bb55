package dev.tarn.visualizer.player;

import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tween;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The shapes on a view as time passes: at rest, or on their way to a frame. Times are in nanos. */
final class Motion {
  private List<Shape> before = List.of();
  private List<Shape> after = List.of();
  private Tween tween = new Tween(before, after);
  private long start;
  private double length;
  private boolean tookOver;

  boolean isMoving(long now) {
    return length > 0 && now - start < length;
  }

  List<Shape> shapes(long now) {
    if (!isMoving(now)) {
      return after;
    }
    double time = Math.max(0, now - start) / length;
    // A move that takes over sets off at speed, or a dragged slider would leave it standing.
    return tween.at(tookOver ? Math.cbrt(time) : time);
  }

  void jump(List<Shape> shapes) {
    after = shapes;
    length = 0;
  }

  /** Starts a move from wherever the shapes are, shifted. What was already leaving goes at once. */
  void move(List<Shape> shapes, Point shift, long now, double nanos) {
    tookOver = isMoving(now);
    Set<String> kept = after.stream().map(Shape::id).collect(Collectors.toSet());
    before =
        shapes(now).stream()
            .filter(shape -> kept.contains(shape.id()))
            .map(shape -> shape.moved(shift.x(), shift.y()))
            .toList();
    after = shapes;
    tween = new Tween(before, after);
    start = now;
    length = nanos;
  }

  /** Changes the destination without a new move, as when more of the same picture has come. */
  void amend(List<Shape> shapes, long now) {
    after = shapes;
    if (isMoving(now)) {
      tween = new Tween(before, after);
    }
  }
}
