package dev.tarn.app.ide.code;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.sql.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Something that a field offers to type.
 *
 * @param detail a word or two beside the label, such as a type
 * @param help a line under the list while this one is chosen, or empty
 */
public record Suggestion(String label, String detail, String insert, String help) {
  private static final Set<DataType> INSTANTS =
      Set.of(
          DataType.Simple.TIMESTAMP,
          DataType.Simple.TIMESTAMPTZ,
          DataType.Simple.TIMESTAMP_S,
          DataType.Simple.TIMESTAMP_MS,
          DataType.Simple.TIMESTAMP_NS);

  public static Suggestion of(String text, String detail) {
    return new Suggestion(text, detail, text, "");
  }

  /** The ways of partitioning by a column. */
  public static Stream<Suggestion> partitionFields(Column column) {
    String name = SqlText.spell(column.name());
    DataType type = column.type();
    List<Suggestion> fields = new ArrayList<>();
    if (INSTANTS.contains(type) || type == DataType.Simple.DATE) {
      for (String unit : List.of("day", "month", "year", "hour")) {
        if (INSTANTS.contains(type) || !unit.equals("hour")) {
          fields.add(of(unit + "(" + name + ")", "each " + unit));
        }
      }
    }
    fields.add(of(name, "each value"));
    if (type.isInteger() || type == DataType.Simple.VARCHAR) {
      fields.add(of("bucket(16, " + name + ")", "by hash"));
      fields.add(of("truncate(" + (type.isInteger() ? 1000 : 1) + ", " + name + ")", "by range"));
    }
    return fields.stream();
  }
}
