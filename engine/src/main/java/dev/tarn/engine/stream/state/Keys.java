package dev.tarn.engine.stream.state;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import java.util.List;
import java.util.stream.Stream;

/** Columns that make rows alike, as pieces of SQL. Without any, all rows are alike. */
public record Keys(List<String> names) {
  public static Keys of(List<Column> columns) {
    return new Keys(Column.names(columns));
  }

  /** A select list of the columns and then of more items. */
  public String and(String... more) {
    return Stream.concat(names.stream().map(Sql::name), Stream.of(more)).collect(joining(", "));
  }

  /** A query for the keys of another's rows, as a state table takes them. */
  public String in(String rows) {
    return "SELECT %s FROM (%s)".formatted(names.isEmpty() ? "NULL" : and(), rows);
  }

  public String groupBy() {
    return "GROUP BY " + (names.isEmpty() ? "()" : and());
  }

  public String partitionBy() {
    return names.isEmpty() ? "" : "PARTITION BY " + and();
  }

  /** The condition that rows of two relations are alike. */
  public String alike(String one, String other) {
    return names.isEmpty()
        ? "true"
        : names.stream()
            .map(
                name ->
                    "%1$s.%3$s IS NOT DISTINCT FROM %2$s.%3$s"
                        .formatted(one, other, Sql.name(name)))
            .collect(joining(" AND "));
  }
}
