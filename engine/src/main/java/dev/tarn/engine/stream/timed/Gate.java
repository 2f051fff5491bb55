package dev.tarn.engine.stream.timed;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Keeper;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.stream.time.Watermark;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Takes in one input's rows, and tells those on time from the late ones. A row is late if its time
 * is before its own input's watermark as it arrives, which no cutting into steps can change.
 */
public final class Gate implements Keeper {
  /** A column that orders all rows by their arrival, with the ties of their places. */
  public static final Column ARRIVAL = new Column("tarn:arrival", DataType.Simple.BIGINT);

  /** A column for the watermark as a row arrived. */
  static final Column WATERMARK = new Column("tarn:watermark", DataType.Simple.BIGINT);

  private static final String IS_LATE = Sql.name("tarn:late");

  private final Workbench bench;
  private final TimedInput timed;
  private final Gauge lateness;
  private long watermark;
  private long latest;
  private long credible;
  private long arrivals;
  private boolean hasEnded;
  private long lateRows;

  private record Progress(long watermark, long latest, long credible, long arrivals) {}

  private record Survey(
      long rows, long late, long lateAdditions, long earliest, long latest, long credible) {}

  /**
   * A step's rows. Its queries give their own columns, the {@link Carried} ones, {@link #ARRIVAL}
   * and {@link #WATERMARK}, and can be run often.
   *
   * @param total how many there are
   * @param count how many are on time
   * @param earliest no row's time is before this, and none is after {@code latest}
   * @param late the late rows that are additions
   * @param isReread whether these are a bounded input's rows, which an earlier run has taken
   */
  public record Admitted(
      String all,
      String onTime,
      long total,
      long count,
      long earliest,
      long latest,
      Flow late,
      boolean isReread) {
    Admitted withoutRows() {
      String none = "FROM (" + all + ") WHERE false";
      return new Admitted(none, none, 0, 0, Micros.END, Micros.START, late, isReread);
    }
  }

  /** Takes {@code bench} for itself, and counts late rows as {@code lateness}. */
  public Gate(Workbench bench, TimedInput timed, Gauge lateness) {
    this.bench = bench;
    this.timed = timed;
    this.lateness = lateness;
    Progress progress =
        bench
            .saved()
            .as(Progress.class)
            .orElse(new Progress(Micros.START, Micros.START, Micros.START, 0));
    watermark = progress.watermark();
    latest = progress.latest();
    credible = progress.credible();
    arrivals = progress.arrivals();
    bench.keep(this);
  }

  /** Reads a step's rows once, and moves the watermark past them. */
  public Admitted admit(Flow flow, Step step) {
    Watermarks moves = flow.watermarks();
    List<Column> own = timed.input().columns();
    boolean isStream = timed.input().edge().isStream();
    boolean isReread = !isStream && step.isFirstOfRun() && watermark == Micros.END;
    Survey survey = new Survey(0, 0, 0, Micros.END, Micros.START, Micros.START);
    long horizon = isStream ? step.horizon(Math.max(step.now(), lastBeforeEnd(moves))) : Micros.END;
    String all =
        Sql.noRows(
            Stream.concat(Carried.after(own).stream(), Stream.of(ARRIVAL, WATERMARK)).toList());
    if (!flow.isEmpty() && (isStream || step.isFirstOfRun())) {
      Watermark before =
          isStream
              ? new Watermark(bench.session(), moves, watermark)
              : new Watermark(bench.session(), Watermarks.steady(Micros.START, 0), Micros.START);
      bench.atEndOfStep(before::close);
      survey = survey(rows(flow, before), horizon);
      all = rows(flow, before);
      arrivals += moves.extent();
    }
    latest = Math.max(latest, survey.latest());
    credible = latest <= horizon ? latest : Math.max(credible, survey.credible());
    lateRows += survey.lateAdditions();
    hasEnded = moves.end() == Micros.END;
    watermark = isStream ? Math.max(watermark, lastBeforeEnd(moves)) : Micros.END;
    Flow late =
        survey.lateAdditions() == 0
            ? Flow.empty(own, moves)
            : bench
                .hold(
                    "SELECT %s, %s FROM (%s) WHERE %s AND %s > 0"
                        .formatted(
                            Sql.names(Column.names(own)), Carried.ALL, all, IS_LATE, Carried.SIGN))
                .flow(moves);
    return new Admitted(
        all,
        survey.late() == 0 ? all : "FROM (%s) WHERE NOT %s".formatted(all, IS_LATE),
        survey.rows(),
        survey.rows() - survey.late(),
        survey.earliest(),
        survey.latest(),
        late,
        isReread);
  }

  /** The time before which all rows have come. For a stream it is never the end of time. */
  public long watermark() {
    return watermark;
  }

  /** The watermark to pass on: the same, until the input has ended. */
  public long promise() {
    return hasEnded ? Micros.END : watermark;
  }

  /** The greatest time of any row so far. */
  public long latest() {
    return latest;
  }

  /**
   * The same, but for rows so far ahead of the clock and the watermark that a drain leaves them.
   */
  public long latestCredible() {
    return credible;
  }

  /**
   * Once the input has ended, takes all rows up to {@code time} as come. If the stream is run again
   * after a drain, any more of them are late.
   */
  public void closeThrough(long time) {
    if (hasEnded) {
      watermark = Math.max(watermark, Micros.plus(time, 1));
    }
  }

  @Override
  public Saved save() {
    return Saved.of(new Progress(watermark, latest, credible, arrivals), List.of());
  }

  @Override
  public Map<Gauge, Long> gauges() {
    return Map.of(lateness, lateRows);
  }

  private String rows(Flow flow, Watermark before) {
    return "SELECT * REPLACE (%s AS %s), CAST(%s + %s AS BIGINT) AS %s, CAST(%s AS BIGINT) AS %s, %s AS %s FROM (%s)"
        .formatted(
            timed.time(),
            Carried.TIME,
            arrivals,
            Carried.PLACE,
            Sql.name(ARRIVAL.name()),
            before.sql(),
            Sql.name(WATERMARK.name()),
            before.hasReached("(" + timed.time() + " + 1)"),
            IS_LATE,
            flow.rows());
  }

  private Survey survey(String rows, long horizon) {
    String query =
        """
        SELECT count(*), count(*) FILTER (late), count(*) FILTER (late AND adds), coalesce(min(t), %s), coalesce(max(t), %s),
          coalesce(max(CASE WHEN t <= %s THEN t END), %2$s)
        FROM (SELECT %s AS t, %s AS late, %s AS adds FROM (%s))
        """
            .formatted(
                Micros.END,
                Micros.START,
                horizon,
                Carried.TIME,
                IS_LATE,
                timed.input().edge().withdraws() ? Carried.SIGN + " > 0" : "true",
                rows);
    return bench
        .session()
        .list(
            query,
            row ->
                new Survey(
                    row.getLong(1),
                    row.getLong(2),
                    row.getLong(3),
                    row.getLong(4),
                    row.getLong(5),
                    row.getLong(6)))
        .getFirst();
  }

  private static long lastBeforeEnd(Watermarks moves) {
    int marks = moves.marks() - (moves.end() == Micros.END ? 1 : 0);
    return marks > 0 ? moves.value(marks - 1) : marks == 0 ? moves.start() : Micros.START;
  }
}
