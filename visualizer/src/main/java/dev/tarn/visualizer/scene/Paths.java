package dev.tarn.visualizer.scene;

import java.awt.geom.Line2D;
import java.util.ArrayList;
import java.util.List;

/** The geometry of lines and curves. */
final class Paths {
  private static final double REACH = 4;
  private static final int PIECES = 16;

  private Paths() {}

  /** The start of a line, up to a fraction of its segments. */
  static Form.Path start(Form.Path path, double fraction) {
    List<Point> points = path.points();
    if (path.kind() == Form.Path.Kind.AREA || points.size() == 1 || fraction >= 1) {
      return path;
    }
    int degree = degree(path);
    int segments = (points.size() - 1) / degree;
    int whole = (int) (fraction * segments);
    List<Point> kept = new ArrayList<>(points.subList(0, whole * degree));
    kept.addAll(
        split(
            points.subList(whole * degree, (whole + 1) * degree + 1), fraction * segments - whole));
    return path.through(kept);
  }

  /** Whether the pointer is on a form. Thin and tiny ones are a little larger than they look. */
  static boolean hits(Form form, Point point) {
    Rect bounds = form.bounds();
    if (!bounds.grown(REACH).contains(point)) {
      return false;
    } else if (!(form instanceof Form.Path path)) {
      return bounds.contains(point) || Math.max(bounds.width(), bounds.height()) < 2 * REACH;
    } else if (path.kind() == Form.Path.Kind.AREA) {
      return path.outline().contains(point.x(), point.y());
    } else {
      return isNear(path, point);
    }
  }

  private static boolean isNear(Form.Path path, Point point) {
    int degree = degree(path);
    int pieces = degree == 1 ? 1 : PIECES;
    Point from = path.points().getFirst();
    for (int first = 0; first + degree < path.points().size(); first += degree) {
      List<Point> segment = path.points().subList(first, first + degree + 1);
      for (int piece = 1; piece <= pieces; piece++) {
        Point to = split(segment, (double) piece / pieces).getLast();
        if (Line2D.ptSegDist(from.x(), from.y(), to.x(), to.y(), point.x(), point.y()) <= REACH) {
          return true;
        }
        from = to;
      }
    }
    return false;
  }

  private static int degree(Form.Path path) {
    return path.kind() == Form.Path.Kind.CURVED ? 3 : 1;
  }

  /** The control points of a Bézier segment's first part, by de Casteljau's construction. */
  private static List<Point> split(List<Point> segment, double fraction) {
    List<Point> row = new ArrayList<>(segment);
    List<Point> part = new ArrayList<>();
    while (!row.isEmpty()) {
      part.add(row.getFirst());
      for (int i = 0; i + 1 < row.size(); i++) {
        row.set(i, row.get(i).towards(row.get(i + 1), fraction));
      }
      row.removeLast();
    }
    return part;
  }
}
