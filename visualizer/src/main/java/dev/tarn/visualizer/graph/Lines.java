package dev.tarn.visualizer.graph;

import static dev.tarn.visualizer.graph.Grid.ROW;

import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.Link;
import dev.tarn.visualizer.history.Standing;
import dev.tarn.visualizer.scene.Align;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import dev.tarn.visualizer.scene.Typeface;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Draws the graph proper: the lines, and the dots on them. */
record Lines(Layout layout, Grid grid) {
  private static final double DOT = 6;
  private static final Font CROSS = new Font(Typeface.STRONG, 11);

  /** What of a line is in sight. Of lines that are alike in this, one is enough. */
  private record Stretch(int from, int to, double x, Link.Kind kind) {}

  List<Shape> shapes() {
    List<Shape> shapes = new ArrayList<>();
    Set<Stretch> drawn = new HashSet<>();
    int first = grid.first();
    int last = grid.last();
    // Oldest first, so that where lines share a lane, a newer one that is faded hides none.
    for (Link link : layout.history().links().reversed()) {
      int from = Math.max(layout.place(link.from()), first - 2);
      int to = Math.min(layout.place(link.to()), last + 2);
      if (from < to && drawn.add(new Stretch(from, to, grid.x(link.lane()), link.kind()))) {
        shapes.add(line(link, from, to));
      }
    }
    // Main's line lies over those that join it.
    shapes.sort(Comparator.comparing(shape -> shape.bounds().right() <= grid.x(0)));
    for (int place = first; place <= last; place++) {
      switch (layout.rows().get(place)) {
        case Row.Single(int row) -> addDot(row, shapes);
        case Row.Fold fold -> addFold(fold, place, shapes);
        case Row.Expired(int row) -> addExpired(row, place, shapes);
      }
    }
    return shapes;
  }

  private Shape line(Link link, int from, int to) {
    double lane = grid.x(link.lane());
    Point start =
        new Point(
            from == layout.place(link.from()) ? grid.dot(link.from()).x() : lane, grid.y(from));
    Point end =
        new Point(to == layout.place(link.to()) ? grid.dot(link.to()).x() : lane, grid.y(to));
    Point upper = start.x() == lane ? start : new Point(lane, start.y() + ROW);
    Point lower = end.x() == lane ? end : new Point(lane, end.y() - ROW);
    // Always three curves, so that any line can turn into any other. It grows from its older end.
    List<Point> points = new ArrayList<>(List.of(end));
    (upper.y() > lower.y() ? List.of(end, end, start) : List.of(lower, upper, start))
        .forEach(next -> bend(points, next));
    boolean isParent = link.kind() == Link.Kind.PARENT;
    return Shape.curve((isParent ? "line:" : "source:") + layout.commit(link.from()).id(), points)
        .tone(layout.tone(isParent ? link.from() : link.to()))
        .stroke(link.kind() == Link.Kind.CHERRY_PICK ? 1.5 : 2)
        .dashed(link.kind() == Link.Kind.CHERRY_PICK || layout.isTentative(link.from()))
        .opacity(layout.opacity(link.from()))
        .drawn();
  }

  private static void bend(List<Point> points, Point to) {
    Point from = points.getLast();
    double middle = (from.y() + to.y()) / 2;
    points.addAll(List.of(new Point(from.x(), middle), new Point(to.x(), middle), to));
  }

  private void addDot(int row, List<Shape> shapes) {
    Commit commit = layout.commit(row);
    Point centre = grid.dot(row);
    Tone tone = layout.tone(row);
    double opacity = layout.opacity(row);
    String id = "dot:" + commit.id();
    if (commit.standing() != Standing.MAIN && layout.history().followsExpired(commit)) {
      shapes.add(stub(commit, centre, ROW / 2).opacity(opacity));
    }
    // A rewrite changes no row, and is square.
    double radius = commit.snapshot().operation().equals("replace") ? 2 : DOT;
    boolean isPicked = row == layout.chosen() || row == layout.compared();
    boolean failed = commit.standing() == Standing.FAILED;
    Shape dot = Shape.dot(id, centre, failed ? DOT + 1 : DOT).radius(failed ? DOT + 1 : radius);
    if (opacity < 1) {
      shapes.add(
          Shape.dot("under:" + commit.id(), centre, DOT)
              .radius(radius)
              .tone(Tone.BACKGROUND)
              .partOf(id));
    }
    shapes.add(
        dot.tone(tone)
            .fill(isPicked || failed ? Fill.SOLID : layout.isGhost(row) ? Fill.TINT : Fill.HOLLOW)
            .stroke(layout.isTentative(row) ? 1.5 : 2)
            .dashed(layout.isGhost(row))
            .opacity(opacity));
    if (failed) {
      shapes.add(
          Shape.text("cross:" + commit.id(), centre.x(), centre.y() - 0.5, "×", CROSS, Align.CENTRE)
              .tone(Tone.BACKGROUND)
              .partOf(id));
    } else if (commit.source().isPresent() && !isPicked) {
      shapes.add(
          Shape.dot("core:" + commit.id(), centre, 2).tone(tone).opacity(opacity).partOf(id));
    }
  }

  /** A capsule of three dots on each line that has commits in the fold. */
  private void addFold(Row.Fold fold, int place, List<Shape> shapes) {
    Set<Double> lanes = new HashSet<>();
    for (int row = fold.from(); row < fold.to(); row++) {
      Point centre = new Point(grid.x(layout.history().lane(row)), grid.y(place));
      if (lanes.add(centre.x())) {
        String id = "capsule:" + layout.commit(fold.to() - 1).id() + ":" + lanes.size();
        Tone tone = layout.tone(row);
        double opacity = layout.opacity(row);
        Rect bounds = Rect.around(centre, 2 * DOT, 26);
        shapes.add(
            Shape.box(id + ":under", bounds).fill(Fill.SOLID).tone(Tone.BACKGROUND).partOf(id));
        shapes.add(Shape.box(id, bounds).tone(tone).stroke(1.5).opacity(opacity));
        Stream.of(-6, 0, 6)
            .map(down -> Shape.dot(id + ":" + down, centre.moved(0, down), 1.5))
            .forEach(dot -> shapes.add(dot.tone(tone).opacity(opacity).partOf(id)));
      }
    }
  }

  private void addExpired(int row, int place, List<Shape> shapes) {
    Commit commit = layout.commit(row);
    shapes.add(stub(commit, grid.dot(row), ROW - DOT));
    shapes.add(
        Shape.dot("expired:" + commit.id(), new Point(grid.x(0), grid.y(place)), DOT)
            .fill(Fill.HOLLOW)
            .tone(Tone.MUTED)
            .dashed());
  }

  /** A line that sets out from a dot for a parent which is no longer there. */
  private static Shape stub(Commit commit, Point dot, double length) {
    return Shape.line("stub:" + commit.id(), dot.moved(0, DOT), dot.moved(0, length)).dashed();
  }
}
