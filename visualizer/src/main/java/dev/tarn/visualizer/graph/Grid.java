package dev.tarn.visualizer.graph;

import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Viewport;

/** Where a graph's rows and lanes lie in a viewport, and which rows are in sight. */
record Grid(Layout layout, Viewport viewport) {
  static final double ROW = 44;

  /** From the middle of a row to that of its upper line of words, and to that of its lower. */
  static final double UPPER = -8;

  static final double LOWER = 10;

  private static final double TOP = 4;
  private static final double LEFT = 24;
  private static final double RIGHT = 24;
  private static final double WIDEST_LANE = 18;
  private static final double NARROWEST_LANE = 8;
  private static final double WIDEST_WORDS = 720;
  private static final double LANES_SHARE = 0.25;
  private static final double LEAST_WIDTH_FOR_TABLES = 640;

  int first() {
    return Math.max(0, (int) ((viewport.visible().y() - TOP) / ROW));
  }

  int last() {
    return Math.min(layout.rows().size() - 1, (int) ((viewport.visible().bottom() - TOP) / ROW));
  }

  boolean shows(int place) {
    return place >= first() && place <= last();
  }

  double height() {
    return layout.rows().size() * ROW + 2 * TOP;
  }

  /** The middle of a row. */
  double y(int place) {
    return TOP + (place + 0.5) * ROW;
  }

  /** Lanes close up when there are many, and those that still find no room share the last. */
  double x(int lane) {
    double room = viewport.width() * LANES_SHARE;
    double spacing =
        Math.clamp(Math.floor(room / layout.history().lanes()), NARROWEST_LANE, WIDEST_LANE);
    return LEFT + Math.min(lane, (int) (room / spacing)) * spacing;
  }

  Point dot(int row) {
    return new Point(x(layout.history().lane(row)), y(layout.place(row)));
  }

  Rect area(int place) {
    return new Rect(6, y(place) - ROW / 2 + 1, viewport.width() - 16, ROW - 2);
  }

  double wordsLeft() {
    return x(layout.history().lanes() - 1) + 20;
  }

  /** Where the words and the labels end. */
  double wordsRight() {
    double forTables = (layout.history().tables().size() + 0.25) * Chips.WIDEST;
    double most = hasTables() ? Math.max(viewport.width() * 0.6, right() - forTables) : right();
    return Math.floor(Math.min(most, wordsLeft() + WIDEST_WORDS));
  }

  double right() {
    return viewport.width() - RIGHT;
  }

  /** Whether the tables that each commit changed have room of their own, at the right. */
  boolean hasTables() {
    return layout.history().isLake() && viewport.width() >= LEAST_WIDTH_FOR_TABLES;
  }
}
