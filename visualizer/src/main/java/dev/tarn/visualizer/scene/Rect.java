package dev.tarn.visualizer.scene;

/** An upright rectangle. */
public record Rect(double x, double y, double width, double height) {
  public static Rect around(Point centre, double width, double height) {
    return new Rect(centre.x() - width / 2, centre.y() - height / 2, width, height);
  }

  public double right() {
    return x + width;
  }

  public double bottom() {
    return y + height;
  }

  public Point centre() {
    return new Point(x + width / 2, y + height / 2);
  }

  public Point topCentre() {
    return new Point(x + width / 2, y);
  }

  public Point bottomCentre() {
    return new Point(x + width / 2, bottom());
  }

  /** Larger by a margin on every side, or smaller if that is negative. */
  public Rect grown(double margin) {
    return around(centre(), Math.max(0, width + 2 * margin), Math.max(0, height + 2 * margin));
  }

  public Rect moved(double right, double down) {
    return new Rect(x + right, y + down, width, height);
  }

  public Rect towards(Rect other, double fraction) {
    return new Rect(
        Tween.mix(x, other.x, fraction),
        Tween.mix(y, other.y, fraction),
        Tween.mix(width, other.width, fraction),
        Tween.mix(height, other.height, fraction));
  }

  /**
   * Moved as little as it takes to lie within a larger rectangle, or else to start where that does.
   */
  public Rect within(Rect limits) {
    return new Rect(
        Math.max(limits.x, Math.min(x, limits.right() - width)),
        Math.max(limits.y, Math.min(y, limits.bottom() - height)),
        width,
        height);
  }

  /**
   * Moved within limits to have an area in its middle, along each axis on which that sticks out.
   */
  public Rect reaching(Rect area, Rect limits) {
    Rect centred = around(area.centre(), width, height);
    return new Rect(
            area.x >= x && area.right() <= right() ? x : Math.round(Math.min(centred.x, area.x)),
            area.y >= y && area.bottom() <= bottom() ? y : Math.round(Math.min(centred.y, area.y)),
            width,
            height)
        .within(limits);
  }

  public boolean contains(Point point) {
    return point.x() >= x && point.x() <= right() && point.y() >= y && point.y() <= bottom();
  }

  public boolean contains(Rect other) {
    return other.x >= x && other.y >= y && other.right() <= right() && other.bottom() <= bottom();
  }

  public boolean touches(Rect other) {
    return other.x <= right() && x <= other.right() && other.y <= bottom() && y <= other.bottom();
  }
}
