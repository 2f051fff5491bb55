package dev.tarn.visualizer.scene;

/** A place in a scene, in pixels from its top left corner. */
public record Point(double x, double y) {
  /** The point that fraction of the way to another. */
  public Point towards(Point other, double fraction) {
    return new Point(Tween.mix(x, other.x, fraction), Tween.mix(y, other.y, fraction));
  }

  public Point moved(double right, double down) {
    return new Point(x + right, y + down);
  }

  public double distance(Point other) {
    return Math.hypot(x - other.x, y - other.y);
  }
}
