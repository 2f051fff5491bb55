package dev.tarn.engine.stream.timed;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.StateTable;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.stream.view.JoinSide;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One input of a running join: the rows that this step brought, and those that it remembers. */
final class Side {
  private final JoinSide shape;
  private final Gate gate;
  private final Backlog backlog;
  private Gate.@Nullable Admitted admitted;
  private long watermarkBefore;

  /** Remembers the columns that the join needs, each row's time and {@code more}. */
  Side(Workbench bench, JoinSide shape, TimedInput input, Gauge lateness, List<Column> more) {
    Workbench own = bench.part(shape.isLeft() ? "left" : "right");
    List<Column> columns = new ArrayList<>(shape.columns());
    columns.add(Backlog.TIME);
    columns.addAll(more);
    this.shape = shape;
    this.gate = new Gate(own, input, lateness);
    this.backlog = new Backlog(own, "rows", new StateTable.Shape(columns, shape.keys().names()));
  }

  /** Takes a step's rows. If they are a bounded input's of a new run, it forgets the old ones. */
  void admit(Flow flow, Step step) {
    watermarkBefore = gate.watermark();
    admitted = gate.admit(flow, step);
    if (admitted.isReread()) {
      backlog.expire(Micros.END);
    }
  }

  /** The same, and remembers such rows at once, since an earlier run has had them as new. */
  void admitNew(Flow flow, Step step) {
    admit(flow, step);
    if (admitted().isReread()) {
      keepFrom(Micros.START);
      admitted = admitted().withoutRows();
    }
  }

  Gate.Admitted admitted() {
    return requireNonNull(admitted);
  }

  /** Whether the step may have brought rows on time from {@code from} to before {@code to}. */
  boolean mayBring(long from, long to) {
    return admitted().count() > 0 && admitted().earliest() < to && admitted().latest() >= from;
  }

  /** A query for the step's rows that are on time, with their keys. */
  String fresh() {
    return shape.keyed(admitted().onTime());
  }

  /** Remembers the step's rows from a time on, and forgets those before it. */
  void keepFrom(long time) {
    backlog.expire(time);
    if (mayBring(time, Micros.END)) {
      backlog.add(
          Backlog.during(fresh(), time, Micros.END),
          Math.max(time, admitted().earliest()),
          admitted().latest());
    }
  }

  /** The watermark as it was before this step. */
  long watermarkBefore() {
    return watermarkBefore;
  }

  /** One of its columns, as the join's SQL names it. */
  String column(String quoted) {
    return shape.input().sql() + "." + quoted;
  }

  JoinSide shape() {
    return shape;
  }

  Gate gate() {
    return gate;
  }

  Backlog backlog() {
    return backlog;
  }
}
