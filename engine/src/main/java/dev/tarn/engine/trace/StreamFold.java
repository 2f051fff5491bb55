package dev.tarn.engine.trace;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Adds up the events of a run's streams. */
final class StreamFold {
  private static final int MOST_ROWS = 1_000;
  private static final int MOST_CELLS = 20_000;

  private final TraceEvent.StreamBegan began;
  private final Map<String, Latest> outputs = new HashMap<>();
  private TraceEvent.Gauged gauged = new TraceEvent.Gauged(StreamState.Pace.FLOWING, 0, Map.of());
  private long checkpoints;

  private static final class Latest {
    final TraceEvent.Shape shape;
    final List<Column> columns;
    final Deque<StreamState.Seen> rows = new ArrayDeque<>();
    long count;
    Optional<List<StreamState.Seen>> copy = Optional.empty();

    Latest(TraceEvent.Shape shape) {
      this.shape = shape;
      this.columns =
          shape.columns().entrySet().stream()
              .map(column -> new Column(column.getKey(), DataType.parse(column.getValue())))
              .toList();
    }

    void add(StreamState.Seen row) {
      rows.add(row);
      copy = Optional.empty();
      if (rows.size() > Math.min(MOST_ROWS, MOST_CELLS / Math.max(1, columns.size()))) {
        rows.remove();
      }
    }

    StreamState.Tail tail(long counted, boolean isFromStart) {
      if (copy.isEmpty()) {
        copy = Optional.of(List.copyOf(rows));
      }
      long all = Math.max(count, counted);
      return new StreamState.Tail(
          columns, shape.kind(), copy.get(), all, isFromStart && rows.size() == all);
    }
  }

  StreamFold(TraceEvent.StreamBegan began) {
    this.began = began;
    began.outputs().forEach((output, shape) -> outputs.put(output, new Latest(shape)));
  }

  void apply(TraceEvent.Stepped step) {
    outputs.forEach(
        (output, latest) -> {
          Passage passage = step.outputs().get(output);
          if (passage != null) {
            latest.count += passage.count();
            passage
                .rows()
                .forEach(row -> latest.add(new StreamState.Seen(step.step(), step.now(), row)));
          }
        });
  }

  void apply(TraceEvent.Gauged latest) {
    gauged = latest;
  }

  void apply(TraceEvent.Checkpointed checkpoint) {
    checkpoints = checkpoint.number() - began.checkpoint();
  }

  /** Takes the rows counted at each output. */
  StreamState state(Map<String, Long> counts) {
    Map<String, StreamState.Tail> tails = new HashMap<>();
    outputs.forEach(
        (output, latest) ->
            tails.put(
                output, latest.tail(counts.getOrDefault(output, 0L), began.checkpoint() == 0)));
    Map<String, Figures> sources = new HashMap<>(gauged.nodes());
    sources.keySet().retainAll(began.sources());
    return new StreamState(
        ZoneId.of(began.zone()),
        began.scripted(),
        gauged.pace(),
        gauged.steps(),
        checkpoints,
        began.sources().stream().mapToLong(source -> counts.getOrDefault(source, 0L)).sum(),
        Figures.total(sources.values(), gauged.nodes().values()),
        gauged.nodes(),
        tails,
        began.kept());
  }
}
