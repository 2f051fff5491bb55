package dev.tarn.engine.table;

import dev.tarn.engine.data.DataType;
import java.util.List;
import java.util.Map;

/**
 * The finer points of a table's definition, beside its {@link TableInfo}.
 *
 * @param fields the columns, each followed by the fields within it
 * @param order in which rows are written; empty for that of the input
 * @param partitionFields the transform of each, by name, also of those in earlier partitionings
 * @param retention of each branch and tag, by name
 */
public record TableDetails(
    TableInfo info,
    List<Member> fields,
    List<Alteration.SortKey> order,
    Map<String, String> partitionFields,
    Map<String, RefChange.Retention> retention) {

  /**
   * A column, or a field within one.
   *
   * @param path as in an {@link Alteration}
   * @param comment empty for none
   */
  public record Member(int id, List<String> path, DataType type, boolean required, String comment) {
    public String name() {
      return String.join(".", path);
    }
  }
}
