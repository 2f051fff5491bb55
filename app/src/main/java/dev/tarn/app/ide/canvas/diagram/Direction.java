package dev.tarn.app.ide.canvas.diagram;

import java.util.Comparator;
import java.util.Optional;
import javafx.geometry.Point2D;

/** The way that an arrow key points. */
public enum Direction {
  LEFT(-1, 0),
  RIGHT(1, 0),
  UP(0, -1),
  DOWN(0, 1);

  private final int x;
  private final int y;

  Direction(int x, int y) {
    this.x = x;
    this.y = y;
  }

  public Point2D times(double distance) {
    return new Point2D(x * distance, y * distance);
  }

  /** The card that comes next this way. One straight ahead beats a nearer one off to the side. */
  public Optional<Card> next(Diagram diagram, Card from) {
    return diagram.cards().stream()
        .filter(card -> ahead(from, card) > 0)
        .min(Comparator.comparingDouble(card -> ahead(from, card) + 3 * aside(from, card)));
  }

  private double ahead(Card from, Card to) {
    return x * ((double) to.at().x() - from.at().x()) + y * ((double) to.at().y() - from.at().y());
  }

  private double aside(Card from, Card to) {
    return Math.abs(
        y * ((double) to.at().x() - from.at().x()) + x * ((double) to.at().y() - from.at().y()));
  }
}
