package dev.tarn.engine.data;

import java.util.List;
import java.util.Optional;

/** A column of a relation, or a field of a struct. */
public record Column(String name, DataType type) {
  /** The column that SQL would find by this name, which ignores case. */
  public static Optional<Column> find(List<Column> columns, String name) {
    String folded = Sql.fold(name);
    return columns.stream().filter(column -> Sql.fold(column.name).equals(folded)).findFirst();
  }

  /**
   * A name that none of these columns has: the one wanted, with underscores before it if need be.
   */
  public static String freeName(List<Column> columns, String wanted) {
    return find(columns, wanted).isPresent() ? freeName(columns, "_" + wanted) : wanted;
  }

  public static List<String> names(List<Column> columns) {
    return columns.stream().map(Column::name).toList();
  }
}
