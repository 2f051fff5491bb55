package dev.tarn.engine.node;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Optional;

/**
 * An input of a node being planned.
 *
 * @param table the lake table that the node before reads, writes or maintains
 */
public record Input(String name, List<Column> columns, Edge edge, Optional<TableName> table) {
  public EdgeKind kind() {
    return edge.kind();
  }

  /** The quoted name by which the node's SQL reads this input. */
  public String sql() {
    return Sql.name(name);
  }
}
