package dev.tarn.visualizer.audit;

import dev.tarn.engine.table.RuleResult;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The signs for verdicts, which have a shape as well as a colour. */
final class Signs {
  private Signs() {}

  static Tone tone(RuleResult.Verdict verdict) {
    return switch (verdict) {
      case PASSED -> Tone.ADDED;
      case WARNED -> Tone.STAGED;
      case FAILED -> Tone.REMOVED;
    };
  }

  /**
   * A disc with a tick, an exclamation mark or a cross; an empty ring while there is no verdict.
   */
  static List<Shape> of(String id, Point at, double radius, Optional<RuleResult.Verdict> verdict) {
    Shape disc = Shape.dot(id, at, radius);
    if (verdict.isEmpty()) {
      return List.of(disc.fill(Fill.HOLLOW).dashed());
    }
    double[][] strokes =
        switch (verdict.get()) {
          case PASSED -> new double[][] {{-0.42, 0.02, -0.12, 0.33, 0.42, -0.3}};
          case WARNED -> new double[][] {{0, -0.55, 0, 0.12}, {0, 0.32, 0, 0.55}};
          case FAILED -> new double[][] {{-0.33, -0.33, 0.33, 0.33}, {0.33, -0.33, -0.33, 0.33}};
        };
    List<Shape> shapes = new ArrayList<>(List.of(disc.tone(tone(verdict.get()))));
    for (double[] stroke : strokes) {
      List<Point> points = new ArrayList<>();
      for (int i = 0; i < stroke.length; i += 2) {
        points.add(new Point(at.x() + stroke[i] * radius, at.y() + stroke[i + 1] * radius));
      }
      shapes.add(
          Shape.line(id + ":" + verdict.get() + shapes.size(), points)
              .tone(Tone.BACKGROUND)
              .stroke(radius / 4.5)
              .drawn());
    }
    return shapes;
  }
}
