package dev.tarn.app.ide.grid;

import dev.tarn.engine.travel.TracedRow;

/** Says which commit each row is from, in the grid's margin, where it can be clicked. */
public interface Commits {
  /** Stands over the margin. */
  String title();

  String words(TracedRow row);

  /** Whether the row is of a later moment than the one looked at, which fades it. */
  boolean isLater(TracedRow row);

  void open(long snapshot);
}
