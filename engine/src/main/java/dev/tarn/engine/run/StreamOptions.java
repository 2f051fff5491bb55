package dev.tarn.engine.run;

/**
 * How a pipeline's streams are run. A batch ignores them.
 *
 * @param follow whether to go on waiting for rows until stopped
 * @param drain whether to fire every open window at the end
 * @param reset whether to start over, without the checkpoint
 * @param batchRows the most rows that a step takes from a source
 */
public record StreamOptions(
    boolean follow,
    boolean drain,
    boolean reset,
    int batchRows,
    StreamControl control,
    StreamWatcher watcher) {
  public static final int USUAL_BATCH_ROWS = 1 << 20;

  /** Whether the run is to drain, by its options or by an order since. */
  boolean drains() {
    return drain || control.isDraining();
  }

  StreamOptions withoutReset() {
    return new StreamOptions(follow, drain, false, batchRows, control, watcher);
  }

  StreamOptions watchedBy(StreamWatcher other) {
    return new StreamOptions(follow, drain, reset, batchRows, control, other);
  }

  /** Takes the rows that there are, and makes a checkpoint. */
  public static StreamOptions usual() {
    return new StreamOptions(false, false, false, USUAL_BATCH_ROWS, new StreamControl(), _ -> {});
  }
}
