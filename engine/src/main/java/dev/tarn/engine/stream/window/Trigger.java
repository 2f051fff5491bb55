package dev.tarn.engine.stream.window;

import dev.tarn.engine.flow.Micros;

/** A reason for a window to fire the rows that wait in it. Lengths are in microseconds. */
public sealed interface Trigger {
  /** Whether so many waiting rows fire at once. */
  default boolean isMetBy(long waiting) {
    return false;
  }

  /** The processing time by which a row that arrives {@code now} must have fired. */
  default long due(long now) {
    return Micros.END;
  }

  /** At the row that makes so many wait. */
  record Count(long rows) implements Trigger {
    @Override
    public boolean isMetBy(long waiting) {
      return waiting >= rows;
    }
  }

  /** When the clock is {@code offset} past a multiple of {@code period}. */
  record Every(long period, long offset) implements Trigger {
    @Override
    public long due(long now) {
      return Micros.plus(now, Math.floorMod(offset - now, period));
    }
  }

  /** Some time after the first waiting row. */
  record After(long delay) implements Trigger {
    @Override
    public long due(long now) {
      return Micros.plus(now, delay);
    }
  }
}
