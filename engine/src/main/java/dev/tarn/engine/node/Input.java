package dev.tarn.engine.node;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import java.util.List;

/** An input of a node being planned. */
public record Input(String name, List<Column> columns, EdgeKind kind) {
  /** The quoted name by which the node's SQL reads this input. */
  public String sql() {
    return Sql.name(name);
  }
}
