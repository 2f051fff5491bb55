package dev.tarn.engine.table;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import java.util.List;

/**
 * A column or a struct's field, as a statement declares it.
 *
 * @param comment empty for none
 * @param members the declared fields of the struct that {@code type} is, or that its lists and map
 *     values hold. Fields that are not declared are optional.
 */
public record Field(
    String name, DataType type, boolean required, String comment, List<Field> members) {
  public static Field of(Column column) {
    return new Field(column.name(), column.type(), false, "", List.of());
  }

  public Column column() {
    return new Column(name, type);
  }
}
