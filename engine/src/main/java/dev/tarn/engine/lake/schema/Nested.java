package dev.tarn.engine.lake.schema;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Sql;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** SQL that rebuilds a nested value from its parts, at any depth. NULL stays NULL. */
public final class Nested {
  private Nested() {}

  /** One field of a struct. */
  public static String field(String struct, String name) {
    return "struct_extract(" + struct + ", " + Sql.text(name) + ")";
  }

  /** A struct of {@code type} in place of {@code value}, with SQL for each of its fields. */
  public static String struct(
      String value, Types.StructType type, Function<NestedField, String> part) {
    return type.fields().stream()
        .map(field -> Sql.name(field.name()) + " := " + part.apply(field))
        .collect(joining(", ", "CASE WHEN " + value + " IS NOT NULL THEN struct_pack(", ") END"));
  }

  /** A list of {@code type} with each element of {@code value} changed. */
  public static String list(String value, Types.ListType type, UnaryOperator<String> element) {
    String variable = variable(type.elementId());
    return "list_transform(%s, lambda %s: %s)".formatted(value, variable, element.apply(variable));
  }

  /** A map of {@code type} with each key and value of {@code map} changed. */
  public static String map(
      String map, Types.MapType type, UnaryOperator<String> key, UnaryOperator<String> value) {
    String entry = variable(type.keyId());
    return "map_from_entries(list_transform(map_entries(%s), lambda %s: {'key': %s, 'value': %s}))"
        .formatted(map, entry, key.apply(field(entry, "key")), value.apply(field(entry, "value")));
  }

  private static String variable(int fieldId) {
    return "tarn_part_" + fieldId;
  }
}
