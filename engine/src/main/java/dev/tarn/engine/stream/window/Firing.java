package dev.tarn.engine.stream.window;

import dev.tarn.engine.flow.Micros;
import java.util.List;

/**
 * When a window fires besides on time, and how its panes relate. Of several triggers, the first
 * that is met fires.
 *
 * @param allowedLateness microseconds, or {@link #FOREVER}
 */
public record Firing(List<Trigger> early, List<Trigger> late, long allowedLateness, Panes panes) {
  public static final long FOREVER = Micros.END;
  public static final List<Trigger> EACH_ROW = List.of(new Trigger.Count(1));

  /** One pane for each window, when the watermark reaches its end. */
  public static final Firing ONCE = new Firing(List.of(), EACH_ROW, 0, Panes.RETRACTING);

  /** What a pane holds. */
  public enum Panes {
    /** All the window's rows, after withdrawing the panes that it replaces. */
    RETRACTING,
    /** All the window's rows. */
    ACCUMULATING,
    /** The rows that no earlier pane had. */
    DISCARDING
  }

  public Firing {
    early = List.copyOf(early);
    late = List.copyOf(late);
  }

  /** The watermark from which rows are too late for a window. */
  long expiry(long end) {
    return allowedLateness == FOREVER ? Micros.END : Micros.plus(end, allowedLateness);
  }
}
