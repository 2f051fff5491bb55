package dev.tarn.engine.stream.timed;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A running join with a table as it was at each row's time. A row waits until the table's watermark
 * has passed that time.
 */
final class AsOf implements Operator.Running {
  private static final String ARRIVAL = Sql.name(Gate.ARRIVAL.name());
  private static final String TAKEN = Sql.name("tarn:taken");

  private final TimedJoin.Design design;
  private final Workbench bench;
  private final Side left;
  private final Side right;
  private final Versions versions;

  AsOf(TimedJoin.Design design, Workbench bench) {
    this.design = design;
    this.bench = bench;
    left =
        new Side(
            bench,
            design.parts().left(),
            design.left(),
            Gauge.TOO_LATE_ROWS,
            List.of(Gate.ARRIVAL));
    right =
        new Side(bench, design.parts().right(), design.right(), Gauge.LATE_ROWS, Versions.COLUMNS);
    versions = new Versions(right, bench.part("versions"));
  }

  @Override
  public Map<String, Flow> step(List<Flow> inputs, Step step) {
    long promised = promise();
    left.admitNew(inputs.getFirst(), step);
    right.admit(inputs.getLast(), step);
    right.gate().closeThrough(left.gate().latestCredible());
    versions.addFresh();
    long from = right.watermarkBefore();
    long to = right.gate().watermark();
    Optional<Workbench.Held> rows = Optional.empty();
    if (left.backlog().mayHave(from, to) || left.mayBring(Micros.START, to)) {
      String fresh = left.backlog().project(Backlog.during(left.fresh(), Micros.START, to));
      rows =
          Optional.of(
              bench.hold(lookedUp(fresh + " UNION ALL " + left.backlog().between(from, to))));
    }
    left.keepFrom(to);
    versions.expire(Math.min(left.gate().watermark(), to));
    long extent = rows.map(Workbench.Held::count).orElse(0L);
    return design.flows(rows, Watermarks.afterRows(promised, promise(), extent), left, right);
  }

  @Override
  public long nextDeadline() {
    return Micros.plus(left.backlog().first(right.gate().watermark()), 1);
  }

  /** Finds each row's version by key and time, and then joins the two as any others. */
  private String lookedUp(String due) {
    List<String> own = left.shape().keys().names();
    List<String> theirs = right.shape().keys().names();
    String sameKey =
        IntStream.range(0, own.size())
            .mapToObj(
                i ->
                    " AND due.%s IS NOT DISTINCT FROM version.%s"
                        .formatted(Sql.name(own.get(i)), Sql.name(theirs.get(i))))
            .collect(joining());
    String found =
        "SELECT due.*, version.%s AS %s FROM (%s) AS due ASOF LEFT JOIN \"tarn:versions\" AS version ON due.%s >= version.%s%s"
            .formatted(Versions.NUMBER, TAKEN, due, Carried.TIME, Versions.SINCE, sameKey);
    return "WITH \"tarn:versions\" AS MATERIALIZED (%s) SELECT %s, %s FROM %s %s JOIN %s ON %s = %s AND (%s)"
        .formatted(
            versions.of(left.shape().keysOf(due)),
            design.parts().items(),
            Carried.of(
                "row_number() OVER (ORDER BY %s) - 1".formatted(left.column(ARRIVAL)),
                left.column(Carried.TIME),
                "1"),
            left.shape().named(found),
            design.join().kind(),
            right.shape().named("FROM \"tarn:versions\" WHERE " + Carried.SIGN + " > 0"),
            TAKEN,
            Versions.NUMBER,
            design.join().match());
  }

  private long promise() {
    return Math.min(left.gate().promise(), right.gate().promise());
  }
}
