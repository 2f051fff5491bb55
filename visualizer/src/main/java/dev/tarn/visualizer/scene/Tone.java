package dev.tarn.visualizer.scene;

import java.util.List;

/** What a colour means. Each theme has its own colour for each. */
public enum Tone {
  /** Ordinary text. */
  TEXT,
  /** Secondary text, and things that are past or beside the point. */
  MUTED,
  /** Borders, axes and grid lines. */
  FAINT,
  /** A panel that stands slightly out from the background. */
  PANEL,
  BACKGROUND,
  /** Blue: selected, current, on time. */
  SELECTED,
  /** Green: added, passed. */
  ADDED,
  /** Red: removed, failed. */
  REMOVED,
  /** Amber: staged, early, changed. */
  STAGED,
  /** Violet. */
  LATE,
  /** Teal. */
  WATERMARK,
  /** Pink, which means nothing but "another one". */
  OTHER;

  private static final List<Tone> SERIES = List.of(ADDED, LATE, WATERMARK, OTHER);

  /** A tone that tells lanes or series apart. Only the first is blue, and none is red or amber. */
  public static Tone series(int index) {
    return index == 0 ? SELECTED : SERIES.get(Math.floorMod(index - 1, SERIES.size()));
  }
}
