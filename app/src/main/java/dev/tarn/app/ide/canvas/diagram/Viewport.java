package dev.tarn.app.ide.canvas.diagram;

import java.util.List;
import javafx.geometry.Point2D;
import javafx.geometry.Rectangle2D;

/**
 * The part of the diagram that is in sight.
 *
 * @param x where the diagram's origin is on the screen
 * @param width the size of the view, in pixels
 */
public record Viewport(double x, double y, double zoom, double width, double height) {
  private static final double LEAST_ZOOM = 0.05;
  private static final double MOST_ZOOM = 3;
  private static final double FIT_MARGIN = 24;
  private static final List<Double> STOPS =
      List.of(LEAST_ZOOM, 0.1, 0.15, 0.25, 0.35, 0.5, 0.65, 0.8, 1.0, 1.25, 1.5, 2.0, MOST_ZOOM);

  /** Whether a card's small print is past reading at that zoom. */
  public static boolean isDistant(double zoom) {
    return zoom < 0.5;
  }

  public Point2D toDiagram(Point2D pixel) {
    return pixel.subtract(x, y).multiply(1 / zoom);
  }

  public Point2D toScreen(Point2D point) {
    return point.multiply(zoom).add(x, y);
  }

  public Rectangle2D visible() {
    return Grid.span(toDiagram(Point2D.ZERO), toDiagram(new Point2D(width, height)));
  }

  public Viewport resized(double newWidth, double newHeight) {
    return new Viewport(x, y, zoom, newWidth, newHeight);
  }

  public Viewport panned(Point2D pixels) {
    return new Viewport(x + pixels.getX(), y + pixels.getY(), zoom, width, height);
  }

  /** Zooms so that what is at {@code pixel} stays there. */
  public Viewport zoomed(double wish, Point2D pixel) {
    return showing(toDiagram(pixel), pixel, Math.clamp(wish, LEAST_ZOOM, MOST_ZOOM));
  }

  public Viewport zoomed(double wish) {
    return zoomed(wish, middle());
  }

  public Viewport closer() {
    return zoomed(STOPS.stream().filter(stop -> stop > zoom * 1.02).findFirst().orElse(MOST_ZOOM));
  }

  public Viewport farther() {
    return zoomed(
        STOPS.reversed().stream()
            .filter(stop -> stop < zoom / 1.02)
            .findFirst()
            .orElse(LEAST_ZOOM));
  }

  /** Centres an area and shows all of it, but never larger than life. */
  public Viewport fitted(Rectangle2D area) {
    double across = (width - 2 * FIT_MARGIN) / area.getWidth();
    double down = (height - 2 * FIT_MARGIN) / area.getHeight();
    return showing(Grid.centre(area), middle(), Math.clamp(Math.min(across, down), LEAST_ZOOM, 1));
  }

  /** Pans no more than is needed to bring an area into sight. */
  public Viewport revealing(Rectangle2D area) {
    Point2D least = toScreen(new Point2D(area.getMinX(), area.getMinY()));
    Point2D most = toScreen(new Point2D(area.getMaxX(), area.getMaxY()));
    return panned(
        new Point2D(
            intoSight(least.getX(), most.getX(), width),
            intoSight(least.getY(), most.getY(), height)));
  }

  /** A frame of the glide to {@code goal}; {@code t} runs from 0 to 1. */
  public Viewport towards(Viewport goal, double t) {
    return new Viewport(
        x * (1 - t) + goal.x * t,
        y * (1 - t) + goal.y * t,
        zoom * (1 - t) + goal.zoom * t,
        goal.width,
        goal.height);
  }

  /** How far to pan in one frame while something is dragged at {@code pixel}, near a side. */
  public Point2D autoScroll(Point2D pixel) {
    return new Point2D(push(pixel.getX(), width), push(pixel.getY(), height));
  }

  private static double push(double position, double size) {
    double band = 20;
    double depth = position < band ? band - position : Math.min(0, size - band - position);
    return Math.clamp(depth / 3, -band, band);
  }

  private static double intoSight(double least, double most, double size) {
    if (least >= 0 && most <= size) {
      return 0;
    }
    return Math.max(Grid.MARGIN - least, Math.min(0, size - Grid.MARGIN - most));
  }

  private Point2D middle() {
    return new Point2D(width / 2, height / 2);
  }

  private Viewport showing(Point2D point, Point2D pixel, double scale) {
    Point2D origin = pixel.subtract(point.multiply(scale));
    return new Viewport(origin.getX(), origin.getY(), scale, width, height);
  }
}
