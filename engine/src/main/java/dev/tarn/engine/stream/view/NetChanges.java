package dev.tarn.engine.stream.view;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.stream.state.Keys;
import java.util.List;

/**
 * How a view's changes of one step leave it: withdrawals first, then additions, and then the
 * watermark moves.
 */
record NetChanges(List<Column> columns, Watermarks watermarks) {
  static NetChanges after(List<Flow> inputs, List<Column> columns) {
    List<Watermarks> all = inputs.stream().map(Flow::watermarks).toList();
    return new NetChanges(
        columns,
        Watermarks.afterRows(
            all.stream().mapToLong(Watermarks::start).min().orElse(Micros.END),
            all.stream().mapToLong(Watermarks::end).min().orElse(Micros.END),
            2));
  }

  /** An event time for rows that stem from no particular ones, which no window takes for late. */
  long time(Step step) {
    long start = watermarks.start();
    return start == Micros.START || start == Micros.END ? step.now() : start;
  }

  Flow none() {
    return Flow.empty(columns, watermarks);
  }

  /** A query for the output, from one for its columns with the carried time and sign. */
  String rows(String signed) {
    return "SELECT %s FROM (%s)"
        .formatted(
            Keys.of(columns).and(Carried.of(Carried.SIGN + " > 0", Carried.TIME, Carried.SIGN)),
            signed);
  }

  /** The same for so many rows that are cheap to read again. */
  Flow flow(String signed, long count) {
    return count == 0 ? none() : Flow.atRest(rows(signed), count, watermarks);
  }
}
