package dev.tarn.engine.table;

import dev.tarn.engine.data.DataType;

/** How a column, or a field in one, differs between two versions. Names are dotted paths. */
public sealed interface ColumnChange {
  record Added(String name, DataType type) implements ColumnChange {}

  record Dropped(String name, DataType type) implements ColumnChange {}

  record Renamed(String from, String to) implements ColumnChange {}

  record Retyped(String name, DataType from, DataType to) implements ColumnChange {}

  /** It has become NOT NULL, or ceased to be. */
  record Required(String name, boolean isRequired) implements ColumnChange {}

  /** Fields that both versions have are in another order; {@code parent} is empty for columns. */
  record Reordered(String parent) implements ColumnChange {}

  /** Such as "Renamed column a to b". */
  default String describe() {
    return switch (this) {
      case Added(String name, DataType type) -> "Added column " + name + " " + type.label();
      case Dropped(String name, DataType type) -> "Dropped column " + name + " " + type.label();
      case Renamed(String old, String name) -> "Renamed column " + old + " to " + name;
      case Retyped(String name, DataType old, DataType type) ->
          "Changed column " + name + " from " + old.label() + " to " + type.label();
      case Required(String name, boolean isRequired) ->
          "Made column " + name + (isRequired ? " NOT NULL" : " nullable");
      case Reordered(String parent) ->
          parent.isEmpty() ? "Reordered the columns" : "Reordered the fields of " + parent;
    };
  }
}
