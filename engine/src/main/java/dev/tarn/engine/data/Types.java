package dev.tarn.engine.data;

import dev.tarn.engine.data.DataType.Simple;
import java.util.function.UnaryOperator;

/** Changes types at every depth. */
public final class Types {
  private Types() {}

  /** The same lists, structs and maps around other scalar types. */
  public static DataType mapLeaves(DataType type, UnaryOperator<DataType> change) {
    return switch (type) {
      case DataType.ListOf list ->
          new DataType.ListOf(mapLeaves(list.element(), change), list.size());
      case DataType.MapOf map ->
          new DataType.MapOf(mapLeaves(map.key(), change), mapLeaves(map.value(), change));
      case DataType.Struct struct ->
          new DataType.Struct(
              struct.fields().stream()
                  .map(field -> new Column(field.name(), mapLeaves(field.type(), change)))
                  .toList());
      case Simple _, DataType.Decimal _, DataType.Other _ -> change.apply(type);
    };
  }
}
