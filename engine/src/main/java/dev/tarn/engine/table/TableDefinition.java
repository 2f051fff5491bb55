package dev.tarn.engine.table;

import dev.tarn.engine.data.Column;
import java.util.List;
import java.util.Map;

/**
 * A table to create.
 *
 * @param partitionBy spelt as in {@link TableWrite}
 */
public record TableDefinition(
    TableName table,
    List<Field> columns,
    List<String> partitionBy,
    Map<String, String> properties) {
  public TableDefinition withColumns(List<Column> others) {
    return new TableDefinition(
        table, others.stream().map(Field::of).toList(), partitionBy, properties);
  }
}
