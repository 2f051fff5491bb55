package dev.tarn.engine.table;

import java.util.List;
import java.util.Map;

/**
 * A request to write rows to a table, creating it if need be.
 *
 * @param partitionBy partition fields in Spark's spelling: {@code country}, {@code day(ts)}, {@code
 *     bucket(16, id)}. Empty leaves an existing table's partitioning as it is.
 * @param properties Iceberg table properties to set
 */
public record TableWrite(
    TableName table, Mode mode, List<String> partitionBy, Map<String, String> properties) {
  /** What happens to the rows that the table already has. */
  public enum Mode {
    APPEND,
    OVERWRITE
  }

  public TableWrite {
    partitionBy = List.copyOf(partitionBy);
    properties = Map.copyOf(properties);
  }
}
