package dev.tarn.visualizer.scene;

import java.awt.geom.Path2D;
import java.util.List;

/** A shape's geometry. */
public sealed interface Form {
  Rect bounds();

  Form moved(double right, double down);

  /** A rectangle with round corners, which may be a circle, and a label in its middle. */
  record Box(Rect bounds, double radius, String label, Font font) implements Form {
    @Override
    public Box moved(double right, double down) {
      return at(bounds.moved(right, down));
    }

    Box at(Rect place) {
      return new Box(place, radius, label, font);
    }
  }

  /** One line of text, whose middle is level with its point. Control characters become spaces. */
  record Text(Point at, String text, Font font, Align align) implements Form {
    public Text {
      if (text.codePoints().anyMatch(character -> printable(character) != character)) {
        int[] characters = text.codePoints().map(Text::printable).toArray();
        text = new String(characters, 0, characters.length);
      }
    }

    static int printable(int character) {
      return switch (Character.getType(character)) {
        case Character.CONTROL, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> ' ';
        case Character.SURROGATE -> 0xFFFD;
        default -> character == 0xFFFE || character == 0xFFFF ? 0xFFFD : character;
      };
    }

    @Override
    public Rect bounds() {
      double width = font.width(text);
      double left =
          switch (align) {
            case LEFT -> at.x();
            case CENTRE -> at.x() - width / 2;
            case RIGHT -> at.x() - width;
          };
      return new Rect(left, at.y() - font.lineHeight() / 2, width, font.lineHeight());
    }

    @Override
    public Text moved(double right, double down) {
      return new Text(at.moved(right, down), text, font, align);
    }
  }

  /** Follows a path. */
  interface Tracer {
    void moveTo(Point start);

    void lineTo(Point end);

    void curveTo(Point first, Point second, Point end);
  }

  /** A line through points, or the area that it encloses. */
  record Path(List<Point> points, Kind kind, boolean arrow) implements Form {
    /** How the points are joined. */
    public enum Kind {
      STRAIGHT,
      /** A start, and then two control points and an end for each cubic curve. */
      CURVED,
      /** Straight, closed and filled. */
      AREA
    }

    public Path {
      points = List.copyOf(points);
      if (points.isEmpty() || (kind == Kind.CURVED && points.size() % 3 != 1)) {
        throw new IllegalArgumentException(points.size() + " points make no path of kind " + kind);
      }
    }

    @Override
    public Rect bounds() {
      double left = Double.POSITIVE_INFINITY;
      double top = Double.POSITIVE_INFINITY;
      double right = Double.NEGATIVE_INFINITY;
      double bottom = Double.NEGATIVE_INFINITY;
      for (Point point : points) {
        left = Math.min(left, point.x());
        top = Math.min(top, point.y());
        right = Math.max(right, point.x());
        bottom = Math.max(bottom, point.y());
      }
      return new Rect(left, top, right - left, bottom - top);
    }

    @Override
    public Path moved(double right, double down) {
      return through(points.stream().map(point -> point.moved(right, down)).toList());
    }

    /** Goes along the path, and for an area back to its start. */
    public void trace(Tracer tracer) {
      tracer.moveTo(points.getFirst());
      for (int i = 1; i < points.size(); i += kind == Kind.CURVED ? 3 : 1) {
        if (kind == Kind.CURVED) {
          tracer.curveTo(points.get(i), points.get(i + 1), points.get(i + 2));
        } else {
          tracer.lineTo(points.get(i));
        }
      }
      if (kind == Kind.AREA) {
        tracer.lineTo(points.getFirst());
      }
    }

    /** The path as Java 2D has it. */
    public Path2D outline() {
      Path2D outline = new Path2D.Double();
      trace(
          new Tracer() {
            @Override
            public void moveTo(Point start) {
              outline.moveTo(start.x(), start.y());
            }

            @Override
            public void lineTo(Point end) {
              outline.lineTo(end.x(), end.y());
            }

            @Override
            public void curveTo(Point first, Point second, Point end) {
              outline.curveTo(first.x(), first.y(), second.x(), second.y(), end.x(), end.y());
            }
          });
      return outline;
    }

    Path through(List<Point> others) {
      return new Path(others, kind, arrow);
    }
  }
}
