package dev.tarn.engine.trace;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Collects a run's trace from any thread, and keeps it bounded. */
public final class Recorder {
  static final int MOST_SAMPLES = 256;

  private final String run;
  private final String pipeline;
  private final long started = System.currentTimeMillis();
  private final long startedNanos = System.nanoTime();
  private final List<Trace.Entry> entries = new ArrayList<>();
  private int samples;

  public Recorder(String run, String pipeline) {
    this.run = run;
    this.pipeline = pipeline;
  }

  public synchronized void add(TraceEvent event) {
    if (event instanceof TraceEvent.Counted && ++samples > MOST_SAMPLES) {
      thin();
    }
    entries.add(
        new Trace.Entry(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startedNanos), event));
  }

  public synchronized Trace trace() {
    return new Trace(run, pipeline, started, entries);
  }

  /** Drops every other sample of progress, so that a long run's past is coarser but still there. */
  private void thin() {
    boolean drop = false;
    for (Iterator<Trace.Entry> all = entries.iterator(); all.hasNext(); ) {
      if (all.next().event() instanceof TraceEvent.Counted) {
        if (drop) {
          all.remove();
          samples--;
        }
        drop = !drop;
      }
    }
  }
}
