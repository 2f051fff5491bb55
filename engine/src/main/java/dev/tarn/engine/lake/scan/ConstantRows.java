package dev.tarn.engine.lake.scan;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.schema.Nested;
import dev.tarn.engine.lake.schema.TypeMapping;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.DateTimeUtil;
import org.jspecify.annotations.Nullable;

/**
 * A query for rows that Iceberg holds in memory. They travel as one JSON text, in which each single
 * value is a string, since DuckDB takes milliseconds to bind each row of nested VALUES.
 */
final class ConstantRows {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  private final Types.StructType type;
  private final StringJoiner rows = new StringJoiner(",", "[", "]");

  ConstantRows(Types.StructType type) {
    this.type = type;
  }

  void add(StructLike row) {
    rows.add(json(type, row).toString());
  }

  String sql() {
    return "SELECT %s FROM (SELECT unnest(CAST(CAST(%s AS JSON) AS %s[])) AS texts)"
        .formatted(
            type.fields().stream()
                .map(field -> member(field, "texts") + " AS " + Sql.name(field.name()))
                .collect(joining(", ")),
            Sql.text(rows.toString()),
            asTexts(type));
  }

  private static JsonNode json(Type type, @Nullable Object value) {
    if (value == null) {
      return JSON.nullNode();
    }
    ObjectNode object = JSON.objectNode();
    switch (type) {
      case Types.StructType struct -> {
        for (int i = 0; i < struct.fields().size(); i++) {
          NestedField field = struct.fields().get(i);
          object.set(field.name(), json(field.type(), ((StructLike) value).get(i, Object.class)));
        }
      }
      case Types.MapType map ->
          ((Map<?, ?>) value)
              .forEach(
                  (key, entry) ->
                      object.set(text(map.keyType(), key), json(map.valueType(), entry)));
      case Types.ListType list -> {
        ArrayNode array = JSON.arrayNode();
        ((List<?>) value).forEach(element -> array.add(json(list.elementType(), element)));
        return array;
      }
      default -> {
        return JSON.textNode(text(type, value));
      }
    }
    return object;
  }

  private static String text(Type type, Object value) {
    return switch (type.typeId()) {
      case DECIMAL -> ((BigDecimal) value).toPlainString();
      case TIME -> DateTimeUtil.microsToIsoTime((Long) value);
      case TIMESTAMP_NANO ->
          DateTimeUtil.nanosToIsoTimestamp((Long) value) + (TypeMapping.hasZone(type) ? "Z" : "");
      case FIXED, BINARY -> HexFormat.of().formatHex(ByteBuffers.toByteArray((ByteBuffer) value));
      default -> value.toString();
    };
  }

  /** The same nesting, with text for each single value. */
  private static String asTexts(Type type) {
    return switch (type) {
      case Types.StructType struct ->
          struct.fields().stream()
              .map(field -> Sql.name(field.name()) + " " + asTexts(field.type()))
              .collect(joining(", ", "STRUCT(", ")"));
      case Types.MapType map -> "MAP(VARCHAR, " + asTexts(map.valueType()) + ")";
      case Types.ListType list -> asTexts(list.elementType()) + "[]";
      default -> "VARCHAR";
    };
  }

  private static String member(NestedField field, String struct) {
    return value(field.type(), Nested.field(struct, field.name()));
  }

  private static String value(Type type, String texts) {
    String value =
        switch (type) {
          case Types.StructType struct ->
              Nested.struct(texts, struct, field -> member(field, texts));
          case Types.MapType map ->
              Nested.map(
                  texts,
                  map,
                  key -> value(map.keyType(), key),
                  entry -> value(map.valueType(), entry));
          case Types.ListType list ->
              Nested.list(texts, list, element -> value(list.elementType(), element));
          case Types.DateType _ -> "make_date(CAST(" + texts + " AS INTEGER))";
          case Types.TimestampType _ ->
              "%s(CAST(%s AS BIGINT))"
                  .formatted(
                      TypeMapping.hasZone(type) ? "make_timestamptz" : "make_timestamp", texts);
          case Types.BinaryType _, Types.FixedType _ -> "unhex(" + texts + ")";
          default -> texts;
        };
    return "CAST(" + value + " AS " + TypeMapping.toDuck(type).sql() + ")";
  }
}
