package dev.tarn.engine.stream.time;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import java.util.List;
import java.util.Optional;

/**
 * Turns a step's rows that DuckDB holds into a flow, for a source with one partition.
 *
 * @param columns the rows' own
 * @param times the one of them that holds event times, if any does
 */
public record TimedRows(EventTime time, List<Column> columns, Optional<Column> times) {
  /**
   * A step's rows.
   *
   * @param timeless a query for the rows that were left out for want of an event time, if there are
   *     any: their own columns, and then {@link Carried#PLACE}
   */
  public record Sorted(Flow flow, Optional<String> timeless) {}

  /**
   * Runs a query once, and ends the watermarker's step.
   *
   * @param query gives the rows in the order of their arrival
   * @param sign SQL over the query's columns: 1 to add a row, and -1 to withdraw it
   */
  public Sorted take(
      Workbench bench, Watermarker watermarker, long now, String query, String sign) {
    String own = Sql.names(Column.names(columns));
    String at = times.map(time::sql).orElse(Long.toString(now));
    Workbench.Held held =
        bench.hold(
            "SELECT %s, %s FROM (%s)"
                .formatted(own, Carried.of("row_number() OVER () - 1", at, sign), query));
    long[] timed = {times.isEmpty() ? held.count() : 0};
    if (timed[0] < held.count()) {
      bench
          .session()
          .forEach(
              "SELECT %s %s".formatted(Carried.TIME, held.rows()),
              row -> {
                long micros = row.getLong(1);
                boolean isTimed = !row.wasNull();
                timed[0] += isTimed ? 1 : 0;
                if (isTimed) {
                  watermarker.row(0, micros);
                } else {
                  watermarker.skip();
                }
              });
    }
    Watermarks moves = watermarker.endStep(now, held.count());
    if (timed[0] == held.count()) {
      return new Sorted(held.flow(moves), Optional.empty());
    }
    String where = "%s WHERE %s IS ".formatted(held.rows(), Carried.TIME);
    return new Sorted(
        Flow.atRest(where + "NOT NULL", timed[0], moves),
        Optional.of("SELECT %s, %s %s".formatted(own, Carried.PLACE, where + "NULL")));
  }
}
