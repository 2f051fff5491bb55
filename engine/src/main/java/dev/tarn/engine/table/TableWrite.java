package dev.tarn.engine.table;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A request to write rows to a table, creating it if need be.
 *
 * @param partitionBy partition fields in Spark's spelling: {@code country}, {@code day(ts)}, {@code
 *     bucket(16, id)}. Empty leaves an existing table's partitioning as it is.
 * @param properties Iceberg table properties to set
 * @param removals for an upsert, a query like its input, for rows whose keys are only to go
 * @param key the columns that tell rows apart; for an upsert, and only for one
 * @param topic for an append that gives its rows partitions and offsets, in the order of its query
 */
public record TableWrite(
    TableName table,
    Mode mode,
    List<String> partitionBy,
    Map<String, String> properties,
    List<String> key,
    Optional<String> removals,
    Optional<Topic> topic) {
  /** How the summary keys start by which an append is known again. They outlive its snapshot. */
  public static final String APPEND_PREFIX = "tarn.append.";

  /** What happens to the rows that the table already has. */
  public enum Mode {
    /** They stay. */
    APPEND,
    /** They go. */
    OVERWRITE,
    /** Those go that are in a partition with a new row. */
    REPLACE_PARTITIONS,
    /** Those go that have the key of a new row. */
    UPSERT
  }

  public TableWrite(
      TableName table,
      Mode mode,
      List<String> partitionBy,
      Map<String, String> properties,
      List<String> key) {
    this(table, mode, partitionBy, properties, key, Optional.empty(), Optional.empty());
  }

  /** The same upsert, which also removes the rows with the keys of a query's. */
  public TableWrite removing(String query) {
    return new TableWrite(table, mode, partitionBy, properties, key, Optional.of(query), topic);
  }

  /** An append to a topic. */
  public static TableWrite toTopic(TableName table, Topic topic, Map<String, String> properties) {
    return new TableWrite(
        table, Mode.APPEND, List.of(), properties, List.of(), Optional.empty(), Optional.of(topic));
  }

  /** A write that has no key. */
  public TableWrite(
      TableName table, Mode mode, List<String> partitionBy, Map<String, String> properties) {
    this(table, mode, partitionBy, properties, List.of());
  }

  public TableWrite {
    if (key.isEmpty() == (mode == Mode.UPSERT)) {
      throw new IllegalArgumentException("An upsert, and only an upsert, has a key");
    }
    key = key.stream().distinct().toList();
    partitionBy = List.copyOf(partitionBy);
    properties = Map.copyOf(properties);
  }
}
