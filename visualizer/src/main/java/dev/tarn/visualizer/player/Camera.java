package dev.tarn.visualizer.player;

import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;

/**
 * Which part of a picture a view shows. It never leaves the picture.
 *
 * @param window the view's size, at the origin
 * @param extent the whole picture
 * @param corner the point of the picture at the view's top left
 */
record Camera(Rect window, Rect extent, Point corner, double zoom) {
  static final Camera NONE =
      new Camera(new Rect(0, 0, 0, 0), new Rect(0, 0, 0, 0), new Point(0, 0), 1);

  private static final double LEAST_ZOOM = 0.25;
  private static final double MOST_ZOOM = 8;

  Rect visible() {
    return new Rect(corner.x(), corner.y(), window.width() / zoom, window.height() / zoom);
  }

  Point toScene(double x, double y) {
    return corner.moved(x / zoom, y / zoom);
  }

  Point toView(Point point) {
    return new Point((point.x() - corner.x()) * zoom, (point.y() - corner.y()) * zoom);
  }

  Camera sized(double width, double height) {
    return new Camera(new Rect(0, 0, width, height), extent, corner, zoom);
  }

  Camera over(Rect picture) {
    return new Camera(window, picture, corner, zoom).zoomed(zoom, 0, 0);
  }

  Camera at(double x, double y) {
    Rect kept = visible().moved(x - corner.x(), y - corner.y()).within(extent);
    return new Camera(window, extent, new Point(kept.x(), kept.y()), zoom);
  }

  /** Moved by that many of the view's pixels. */
  Camera panned(double right, double down) {
    return at(corner.x() + right / zoom, corner.y() + down / zoom);
  }

  Camera reaching(Rect area) {
    Rect moved = visible().reaching(area, extent);
    return at(moved.x(), moved.y());
  }

  /** Zoomed about a point of the view, but no further out than shows the whole picture. */
  Camera zoomed(double wanted, double x, double y) {
    double fits = Math.min(window.width() / extent.width(), window.height() / extent.height());
    double least = fits < 1 ? Math.max(LEAST_ZOOM, fits) : 1;
    double next = Math.clamp(wanted, least, MOST_ZOOM);
    Point pivot = toScene(x, y);
    return new Camera(window, extent, corner, next).at(pivot.x() - x / next, pivot.y() - y / next);
  }
}
