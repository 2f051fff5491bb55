package dev.tarn.app.ide.canvas.diagram;

import dev.tarn.engine.pipeline.Point;
import java.util.List;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/** The grid that cards snap to, and the room that is left between them. */
public final class Grid {
  public static final int STEP = 8;
  public static final int MARGIN = 40;
  public static final int COLUMN_GAP = 72;
  public static final int ROW_GAP = 44;

  /** From a card's left side to that of the card after it. */
  public static final int COLUMN = Card.WIDTH + COLUMN_GAP;

  private Grid() {}

  public static Point snap(Point2D point) {
    return new Point(snap(point.getX()), snap(point.getY()));
  }

  static int snap(double value) {
    return (int) Math.round(value / STEP) * STEP;
  }

  /** The place in the column after these cards, level with their middle. */
  public static Point after(List<Card> cards) {
    return new Point(
        cards.stream().mapToInt(card -> card.at().x()).max().orElse(MARGIN) + COLUMN,
        snap(cards.stream().mapToInt(card -> card.at().y()).average().orElse(MARGIN)));
  }

  /** The rectangle that has these two points as opposite corners. */
  public static Rectangle2D span(Point2D a, Point2D b) {
    return new Rectangle2D(
        Math.min(a.getX(), b.getX()),
        Math.min(a.getY(), b.getY()),
        Math.abs(a.getX() - b.getX()),
        Math.abs(a.getY() - b.getY()));
  }

  public static Rectangle2D grow(Rectangle2D area, double margin) {
    return new Rectangle2D(
        area.getMinX() - margin,
        area.getMinY() - margin,
        area.getWidth() + 2 * margin,
        area.getHeight() + 2 * margin);
  }

  public static Point2D centre(Rectangle2D area) {
    return new Point2D(area.getMinX() + area.getWidth() / 2, area.getMinY() + area.getHeight() / 2);
  }

  static Rectangle2D union(Rectangle2D a, Rectangle2D b) {
    return span(
        new Point2D(Math.min(a.getMinX(), b.getMinX()), Math.min(a.getMinY(), b.getMinY())),
        new Point2D(Math.max(a.getMaxX(), b.getMaxX()), Math.max(a.getMaxY(), b.getMaxY())));
  }
}
