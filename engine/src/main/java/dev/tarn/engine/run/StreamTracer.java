package dev.tarn.engine.run;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.trace.Passage;
import dev.tarn.engine.trace.Recorder;
import dev.tarn.engine.trace.TraceEvent;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Records a stream's steps: every row while the run is small, and from then on as many as a fixed
 * share of its time allows. Counts are exact throughout.
 */
final class StreamTracer implements StreamWatcher {
  private static final int SMALL_STEPS = 250;
  private static final int SMALL_ROWS = 2_500;
  private static final int SAMPLE_ROWS = 50;
  private static final int SAMPLE_CELLS = 1_000;
  private static final int LONGEST_CELL = 200;

  /** Of a large run's time, sampling takes one part in so many. */
  private static final int SHARE = 33;

  /** Time that an output has not used is saved up, to at most this. */
  private static final long MOST_SAVED_NANOS = 100_000_000;

  private static final long USUAL_COST_NANOS = 2_000_000;

  /** A few rows of more than these, if they are computed, may cost as much as their step did. */
  private static final long MOST_CHEAPLY_COMPUTED = 50_000;

  private final Recorder recorder;
  private final Tallies tallies;
  private final Map<PortRef, Tap> taps = new HashMap<>();
  private long rowsSeen;
  private long weight;
  private long stepBegan = System.nanoTime();

  /** Each output has its own time to spend, so that a busy one cannot hide a rare one. */
  private static final class Tap {
    long counted;
    long watermark = Micros.START;

    /** The first sample is free, so that even a short run has one. */
    long credit = USUAL_COST_NANOS;
  }

  StreamTracer(Recorder recorder, Tallies tallies) {
    this.recorder = recorder;
    this.tallies = tallies;
  }

  @Override
  public void stepped(StepView step) {
    long took = System.nanoTime() - stepBegan;
    stepBegan += took;
    List<PortRef> outputs = step.outputs();
    for (PortRef output : outputs) {
      Tap tap = taps.computeIfAbsent(output, _ -> new Tap());
      long rows = tallies.rows(output) - tap.counted;
      rowsSeen += rows;
      weight +=
          TraceEvent.Stepped.weight(
              rows, columns(step, output).size(), step.flow(output).watermarks().marks());
      tap.credit = Math.min(MOST_SAVED_NANOS, tap.credit + took / SHARE / outputs.size());
    }
    boolean isSmall =
        step.number() <= SMALL_STEPS && rowsSeen <= SMALL_ROWS && weight <= Recorder.MOST_CELLS / 2;
    Map<String, Passage> passages = new LinkedHashMap<>();
    for (PortRef output : outputs) {
      Tap tap = taps.computeIfAbsent(output, _ -> new Tap());
      Flow flow = step.flow(output);
      Watermarks marks = flow.watermarks();
      long count = tallies.rows(output) - tap.counted;
      if (count > 0 || marks.end() != tap.watermark) {
        List<Passage.Row> rows =
            count == 0
                ? List.of()
                : isSmall ? read(step, output, count) : sample(step, output, tap, took);
        passages.put(
            output.toString(), new Passage(count, rows, marks.start(), moves(marks, isSmall)));
      }
      tap.counted += count;
      tap.watermark = marks.end();
    }
    recorder.add(new TraceEvent.Stepped(step.number(), step.step().now(), passages));
  }

  private static List<Passage.Row> sample(StepView step, PortRef output, Tap tap, long took) {
    Flow flow = step.flow(output);
    boolean isCheap = flow.isAtRest() || flow.guess() <= MOST_CHEAPLY_COMPUTED;
    if (tap.credit < (isCheap ? USUAL_COST_NANOS : Math.min(took, MOST_SAVED_NANOS))) {
      return List.of();
    }
    long began = System.nanoTime();
    int columns = Math.max(1, columns(step, output).size());
    List<Passage.Row> rows = read(step, output, Math.clamp(SAMPLE_CELLS / columns, 1, SAMPLE_ROWS));
    tap.credit -= System.nanoTime() - began;
    return rows;
  }

  private static List<Passage.Row> read(StepView step, PortRef output, long most) {
    List<Column> columns = columns(step, output);
    String cells =
        columns.stream()
            .map(
                column ->
                    ", left(CAST(%s AS VARCHAR), %s)"
                        .formatted(Sql.name(column.name()), LONGEST_CELL))
            .collect(joining());
    try {
      return step
          .session()
          .list(
              "SELECT %s%s FROM (FROM (%s) LIMIT %s)"
                  .formatted(Carried.ALL, cells, step.flow(output).rows(), most),
              row -> row(row, columns.size()))
          .stream()
          .sorted(Comparator.comparingLong(Passage.Row::place).thenComparingInt(Passage.Row::sign))
          .toList();
    } catch (QueryException unreadColumn) {
      // A column that no node reads is never computed, so its error is not the run's.
      return List.of();
    }
  }

  private static Passage.Row row(ResultSet row, int columns) throws SQLException {
    List<@Nullable String> cells = new ArrayList<>(columns);
    for (int i = 1; i <= columns; i++) {
      cells.add(row.getString(Carried.COLUMNS.size() + i));
    }
    OptionalLong pane =
        row.getObject(4) == null ? OptionalLong.empty() : OptionalLong.of(row.getLong(4));
    return new Passage.Row(row.getLong(1), row.getLong(2), row.getInt(3), pane, cells);
  }

  private static List<Passage.Move> moves(Watermarks marks, boolean all) {
    return IntStream.range(all ? 0 : Math.max(0, marks.marks() - 1), marks.marks())
        .mapToObj(mark -> new Passage.Move(marks.place(mark), marks.value(mark)))
        .toList();
  }

  private static List<Column> columns(StepView step, PortRef output) {
    return step.plan().node(output.node()).columns(output.port());
  }
}
