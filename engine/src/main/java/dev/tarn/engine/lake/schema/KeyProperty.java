package dev.tarn.engine.lake.schema;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Sql;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.TableMetadata;

/** The table property {@link Settings#KEY}, which names columns with commas between. */
public final class KeyProperty {
  private KeyProperty() {}

  /** The names as they were written; none if it is not set. */
  public static List<String> names(TableMetadata table) {
    return Arrays.stream(table.property(Settings.KEY, "").split(","))
        .map(String::strip)
        .filter(name -> !name.isEmpty())
        .toList();
  }

  public static boolean has(TableMetadata table, String column) {
    return names(table).stream().map(Sql::fold).anyMatch(Sql.fold(column)::equals);
  }

  /** The table with the property following a column to its new name. */
  public static TableMetadata renamed(TableMetadata table, String column, String next) {
    if (!has(table, column)) {
      return table;
    }
    String key =
        names(table).stream()
            .map(name -> Sql.fold(name).equals(Sql.fold(column)) ? next : name)
            .collect(joining(", "));
    return TableMetadata.buildFrom(table).setProperties(Map.of(Settings.KEY, key)).build();
  }
}
