package dev.tarn.engine.trace;

import java.util.List;

/**
 * The record of one run.
 *
 * @param started in milliseconds since 1970
 */
public record Trace(String run, String pipeline, long started, List<Entry> entries) {
  /** An event, and how many milliseconds into the run it happened. */
  public record Entry(long at, TraceEvent event) {}

  public Trace {
    entries = List.copyOf(entries);
  }

  /** The run as it stood after its first {@code playhead} entries. */
  public RunState stateAt(int playhead) {
    RunFold fold = new RunFold(run, pipeline, started);
    entries.subList(0, playhead).forEach(fold::apply);
    return fold.state();
  }

  public RunState state() {
    return stateAt(entries.size());
  }
}
