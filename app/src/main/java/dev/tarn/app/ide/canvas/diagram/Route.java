package dev.tarn.app.ide.canvas.diagram;

import java.util.ArrayList;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/**
 * The course of an edge, which leaves and arrives heading right. A short one is a single curve. A
 * long or backward one runs along a level lane that is clear of cards.
 *
 * @param lane the height of that lane
 */
public record Route(Point2D start, Point2D end, double lane) {
  private static final double LEAST_FORWARD = 16;
  private static final double BEND = Grid.COLUMN_GAP;
  private static final double LEAST_WITH_LANE = 2 * BEND + 48;
  private static final double STUB = 28;
  private static final double CORNER = 14;
  private static final double CLEARANCE = 20;
  private static final int SAMPLES = 12;

  /** A cubic Bézier curve. */
  public record Curve(Point2D start, Point2D first, Point2D second, Point2D end) {
    Point2D at(double t) {
      double u = 1 - t;
      return start
          .multiply(u * u * u)
          .add(first.multiply(3 * u * u * t))
          .add(second.multiply(3 * u * t * t))
          .add(end.multiply(t * t * t));
    }
  }

  /** Finds a course among {@code cards}, which must be in the order of their tops. */
  static Route among(List<Rectangle2D> cards, Point2D start, Point2D end) {
    double run = end.getX() - start.getX();
    if (run < LEAST_FORWARD) {
      double middle = (start.getY() + end.getY()) / 2;
      return new Route(
          start, end, clearLane(cards, end.getX() - STUB, start.getX() + STUB, middle));
    }
    if (run < LEAST_WITH_LANE) {
      return new Route(start, end, start.getY());
    }
    double left = start.getX() + STUB;
    double right = end.getX() - STUB;
    double late = clearLane(cards, left, right, start.getY());
    double early = clearLane(cards, left, right, end.getY());
    boolean bendsLate = Math.abs(late - start.getY()) <= Math.abs(early - end.getY());
    return new Route(start, end, bendsLate ? late : early);
  }

  /** The height nearest to {@code wish} at which no card lies between left and right. */
  private static double clearLane(List<Rectangle2D> cards, double left, double right, double wish) {
    double top = Double.NEGATIVE_INFINITY;
    double bottom = Double.NEGATIVE_INFINITY;
    for (Rectangle2D card : cards) {
      if (card.getMaxX() <= left || card.getMinX() >= right) {
        continue;
      }
      if (card.getMinY() - CLEARANCE >= bottom) {
        if (card.getMinY() - CLEARANCE >= wish) {
          break;
        }
        top = card.getMinY() - CLEARANCE;
      }
      bottom = Math.max(bottom, card.getMaxY() + CLEARANCE);
    }
    if (wish >= bottom) {
      return wish;
    }
    return wish - top < bottom - wish ? top : bottom;
  }

  public List<Curve> curves() {
    double run = end.getX() - start.getX();
    if (run < LEAST_FORWARD) {
      return backward();
    }
    if (run < LEAST_WITH_LANE) {
      return List.of(bend(start, end));
    }
    Point2D enter = new Point2D(start.getX() + BEND, lane);
    Point2D leave = new Point2D(end.getX() - BEND, lane);
    return List.of(bend(start, enter), bend(enter, leave), bend(leave, end));
  }

  public Rectangle2D bounds() {
    Point2D onLane = new Point2D(start.getX(), lane);
    return Grid.grow(Grid.union(Grid.span(start, end), Grid.span(start, onLane)), STUB);
  }

  /** Points along the route, close enough together to stand for it. */
  public List<Point2D> points() {
    List<Point2D> points = new ArrayList<>(List.of(start));
    for (Curve curve : curves()) {
      for (int i = 1; i <= SAMPLES; i++) {
        points.add(curve.at((double) i / SAMPLES));
      }
    }
    return points;
  }

  double distance(Point2D point) {
    List<Point2D> points = points();
    double least = Double.POSITIVE_INFINITY;
    for (int i = 1; i < points.size(); i++) {
      Point2D from = points.get(i - 1);
      Point2D along = points.get(i).subtract(from);
      double squared = along.dotProduct(along);
      double t =
          squared == 0 ? 0 : Math.clamp(point.subtract(from).dotProduct(along) / squared, 0, 1);
      least = Math.min(least, from.add(along.multiply(t)).distance(point));
    }
    return least;
  }

  private List<Curve> backward() {
    Point2D enter = new Point2D(start.getX(), lane);
    Point2D leave = new Point2D(end.getX(), lane);
    List<Curve> curves = new ArrayList<>(turn(start, enter, STUB));
    curves.add(line(enter, leave));
    curves.addAll(turn(leave, end, -STUB));
    return curves;
  }

  /** A U-turn between two points, one above the other, that swings out by {@code reach}. */
  private static List<Curve> turn(Point2D from, Point2D to, double reach) {
    double rise = to.getY() - from.getY();
    double radius = Math.min(CORNER, Math.abs(rise) / 2);
    Point2D first = from.add(reach, 0);
    Point2D second = to.add(reach, 0);
    Point2D back = new Point2D(Math.copySign(radius, -reach), 0);
    Point2D along = new Point2D(0, Math.copySign(radius, rise));
    return List.of(
        line(from, first.add(back)),
        corner(first.add(back), first, first.add(along)),
        line(first.add(along), second.subtract(along)),
        corner(second.subtract(along), second, second.add(back)),
        line(second.add(back), to));
  }

  private static Curve bend(Point2D from, Point2D to) {
    double pull = (to.getX() - from.getX()) * 0.55;
    return new Curve(from, from.add(pull, 0), to.subtract(pull, 0), to);
  }

  private static Curve corner(Point2D from, Point2D tip, Point2D to) {
    return new Curve(from, from.midpoint(tip), to.midpoint(tip), to);
  }

  private static Curve line(Point2D from, Point2D to) {
    return new Curve(from, from, to, to);
  }
}
