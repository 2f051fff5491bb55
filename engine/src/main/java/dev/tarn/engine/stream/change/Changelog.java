package dev.tarn.engine.stream.change;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.NodeType;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A stream's additions and withdrawals as plain rows. */
public record Changelog(List<Column> own, boolean hasPanes) implements Operator {
  public static final Column UNDO = new Column("_undo", DataType.Simple.BOOLEAN);
  public static final Column AT = new Column("_at", DataType.Simple.TIMESTAMPTZ);
  public static final Column TIMING = new Column("_timing", DataType.Simple.VARCHAR);
  public static final Column PANE = new Column("_pane", DataType.Simple.BIGINT);

  /** The columns that it adds. */
  public List<Column> added() {
    return hasPanes ? List.of(UNDO, AT, TIMING, PANE) : List.of(UNDO, AT);
  }

  @Override
  public Map<String, Output> outputs() {
    return Map.of(NodeType.MAIN, new Output(columns(), Edge.APPEND_ONLY));
  }

  @Override
  public boolean takesPanes() {
    return true;
  }

  @Override
  public Running open(Workbench bench) {
    return (inputs, step) -> {
      Flow input = inputs.getFirst();
      return Map.of(
          NodeType.MAIN,
          input.isEmpty()
              ? Flow.empty(columns(), input.watermarks())
              : Flow.computed(
                  () -> query(input.rows(), step.now()), input.guess(), input.watermarks()));
    };
  }

  private List<Column> columns() {
    return Stream.concat(own.stream(), added().stream()).toList();
  }

  private String query(String rows, long now) {
    String panes =
        ", ['early', 'on-time', 'late'][%1$s %% 4 + 1] AS %2$s, %1$s // 4 AS %3$s"
            .formatted(Carried.PANE, TIMING.name(), PANE.name());
    return "SELECT %s, %s < 0 AS %s, %s AS %s%s, %s FROM (%s) ORDER BY %s"
        .formatted(
            Sql.names(Column.names(own)),
            Carried.SIGN,
            UNDO.name(),
            Micros.instantSql(Long.toString(now)),
            AT.name(),
            hasPanes ? panes : "",
            Carried.of(Carried.PLACE, Carried.TIME, "1"),
            rows,
            Carried.PLACE);
  }
}
