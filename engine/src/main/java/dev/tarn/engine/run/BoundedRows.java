package dev.tarn.engine.run;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Fusion;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.stream.state.Workshop;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The bounded outputs that operators and streams read, each computed once and then kept. */
final class BoundedRows {
  private final Plan plan;
  private final Workshop workshop;
  private final Map<PortRef, Flow> kept = new HashMap<>();

  BoundedRows(Plan plan, Workshop workshop) {
    this.plan = plan;
    this.workshop = workshop;
  }

  Flow flow(PortRef output) {
    return kept.computeIfAbsent(output, this::compute);
  }

  private Flow compute(PortRef output) {
    try (Draw draw = new Draw(plan, output, workshop.session())) {
      Fusion.Fused query = draw.query();
      try {
        return numbered(
            query.sql(), plan.node(output.node()).columns(output.port()), workshop, Micros.END);
      } catch (QueryException e) {
        throw Blame.of(e, query, output.node(), plan, draw.sources(), workshop.session());
      }
    }
  }

  /**
   * Keeps a query's rows as a flow, in their order. Their event time is 0.
   *
   * @param watermark where it stands before them; after them it is at the end of time
   */
  static Flow numbered(String query, List<Column> columns, Workshop workshop, long watermark) {
    // By number, since a column named rowid would hide DuckDB's.
    String numbers =
        IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).collect(joining(", "));
    Workbench.Held held = workshop.keep("FROM (%s) AS numbered(%s)".formatted(query, numbers));
    return Flow.atRest(
        "FROM (SELECT *, %s FROM %s) AS named(%s)"
            .formatted(
                Carried.of("rowid", "0", "1"), held.table(), Sql.names(Column.names(columns))),
        held.count(),
        Watermarks.afterRows(watermark, Micros.END, held.count()));
  }
}
