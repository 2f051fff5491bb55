package dev.tarn.engine.trace;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Collects a run's trace from any thread, and keeps it bounded. An event that repeats carries its
 * totals, so the trace comes to the same figures whichever of them are left out.
 */
public final class Recorder {
  static final int MOST_SAMPLES = 256;
  static final int MOST_NOTES = 100;
  static final int MOST_CHECKPOINTS = 1024;
  private static final int MOST_ROUNDS = 32;

  /** The budget for a stream's steps, as {@link TraceEvent.Stepped#weight} counts. */
  public static final int MOST_CELLS = 200_000;

  private final String run;
  private final String pipeline;
  private final long started = System.currentTimeMillis();
  private final long startedNanos = System.nanoTime();
  private final Map<String, Series> series = new HashMap<>();
  private final Set<TraceEvent> said = new HashSet<>();
  private final RunFold fold;
  private long places;

  public Recorder(String run, String pipeline) {
    this.run = run;
    this.pipeline = pipeline;
    this.fold = new RunFold(run, pipeline, started);
  }

  public synchronized void add(TraceEvent event) {
    switch (event) {
      case TraceEvent.Counted _ -> add(event, "counts", 1, MOST_SAMPLES);
      case TraceEvent.Gauged _ -> add(event, "gauges", 1, MOST_SAMPLES);
      case TraceEvent.Stepped step -> add(event, "steps", step.weight(), MOST_CELLS);
      case TraceEvent.Checkpointed _ -> add(event, "checkpoints", 1, MOST_CHECKPOINTS);
      case TraceEvent.Audited _ -> add(event, "audits", 1, MOST_ROUNDS);
      case TraceEvent.Maintained upkeep -> add(event, "upkeep " + upkeep.node(), 1, MOST_ROUNDS);
      case TraceEvent.Published file -> add(event, "file " + file.target(), 1, MOST_ROUNDS);
      case TraceEvent.Noted _ -> {
        if (said.size() < MOST_NOTES && said.add(event)) {
          keep(
              said.size() < MOST_NOTES
                  ? event
                  : new TraceEvent.Noted("There was more to say than is kept."));
        }
      }
      case TraceEvent.Restarted _ -> {
        said.clear();
        keep(event);
      }
      case TraceEvent.StepBegan _,
          TraceEvent.StreamBegan _,
          TraceEvent.Entered _,
          TraceEvent.Warned _,
          TraceEvent.Committed _,
          TraceEvent.Ended _ ->
          keep(event);
    }
  }

  /** The run as it stands. It costs the same however long the run has been. */
  public synchronized RunState state() {
    return fold.state();
  }

  public synchronized Trace trace() {
    List<Trace.Entry> entries =
        series.values().stream()
            .flatMap(Series::kept)
            .sorted(Comparator.comparingLong(Series.Placed::place))
            .map(Series.Placed::entry)
            .toList();
    return new Trace(run, pipeline, started, entries);
  }

  private void keep(TraceEvent event) {
    add(event, "", 0, 0);
  }

  private void add(TraceEvent event, String kind, long cost, long budget) {
    Trace.Entry entry =
        new Trace.Entry(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startedNanos), event);
    fold.apply(entry);
    series
        .computeIfAbsent(kind, _ -> new Series(budget))
        .add(new Series.Placed(places++, entry), cost);
  }
}
