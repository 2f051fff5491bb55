package dev.tarn.visualizer.scene;

/**
 * The room that a scene has.
 *
 * @param width the size to lay out for; a frame that is larger scrolls
 * @param visible the part that is looked at, with a margin. A scene may leave out the rest, but
 *     must not lay out by it
 */
public record Viewport(double width, double height, Rect visible) {
  /** A viewport that is neither scrolled nor zoomed. */
  public static Viewport of(double width, double height) {
    return new Viewport(width, height, new Rect(0, 0, width, height));
  }

  public boolean shows(Rect area) {
    return visible.touches(area);
  }
}
