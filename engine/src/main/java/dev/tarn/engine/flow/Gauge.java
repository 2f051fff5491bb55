package dev.tarn.engine.flow;

/** A figure that a running node shows. */
public enum Gauge {
  /** Rows, or other entries, that it remembers. */
  STATE_ROWS,
  /** Bytes of its state at the last checkpoint. */
  STATE_BYTES,
  /** Rows in this run that came behind the watermark, and were still taken. */
  LATE_ROWS,
  /** Rows in this run that came too late to be taken. */
  TOO_LATE_ROWS,
  /** Rows that wait to be read, perhaps by a guess. */
  LAG_ROWS
}
