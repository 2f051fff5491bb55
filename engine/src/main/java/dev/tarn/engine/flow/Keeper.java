package dev.tarn.engine.flow;

import java.util.Map;

/** A part of a running stream whose state a checkpoint keeps. */
public interface Keeper extends AutoCloseable {
  /**
   * What the next run needs besides the {@link Workbench#table tables}, which are saved after this.
   * It is called between steps. Its form is part of the stored format.
   */
  default Saved save() {
    return Saved.NOTHING;
  }

  /** Says that what was last saved has been committed. */
  default void committed() {}

  /** Figures for people, which must be cheap to tell. The rows of its tables need not be told. */
  default Map<Gauge, Long> gauges() {
    return Map.of();
  }

  @Override
  default void close() {}
}
