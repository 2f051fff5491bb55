package dev.tarn.engine.lake.schema;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableWrite;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * Works out a table's columns after a write. Most keep every column, widen some and add the new
 * ones. An overwrite takes the input's columns, and keeps a field's id wherever its values would
 * still be read rightly. Whether the values then fit is for {@link Conversion} to say.
 */
final class SchemaMerge {
  private final TableWrite.Mode mode;
  private final int formatVersion;
  private final Set<Integer> fixedTypes;
  private int lastId;

  /**
   * Starts a merge that numbers new fields from {@code lastId} on.
   *
   * @param fixedTypes the fields that even an overwrite may not replace by ones of another type
   */
  SchemaMerge(TableWrite.Mode mode, int formatVersion, int lastId, Set<Integer> fixedTypes) {
    this.mode = mode;
    this.formatVersion = formatVersion;
    this.lastId = lastId;
    this.fixedTypes = fixedTypes;
  }

  int lastId() {
    return lastId;
  }

  Schema merge(Schema schema, List<Column> input) {
    Types.StructType struct = struct("", schema.columns(), input);
    Set<Integer> identifiers = schema.identifierFieldIds();
    boolean keyIsKept = TypeUtil.indexById(struct).keySet().containsAll(identifiers);
    return new Schema(struct.fields(), keyIsKept ? identifiers : Set.of());
  }

  private Types.StructType struct(String prefix, List<NestedField> fields, List<Column> input) {
    Map<String, NestedField> existing = new LinkedHashMap<>();
    fields.forEach(field -> existing.put(Sql.fold(field.name()), field));
    Map<String, NestedField> merged =
        new LinkedHashMap<>(mode != TableWrite.Mode.OVERWRITE ? existing : Map.of());
    Set<String> seen = new HashSet<>();
    for (Column column : input) {
      String key = Sql.fold(column.name());
      String path = prefix + column.name();
      if (!seen.add(key)) {
        throw TarnException.invalid("There are two columns named " + path + ". Rename one.");
      }
      NestedField old = existing.get(key);
      NestedField field = field(column.name(), path, old, column.type());
      merged.put(
          key,
          mode != TableWrite.Mode.OVERWRITE
              ? field
              : NestedField.from(field).withName(column.name()).build());
    }
    return Types.StructType.of(List.copyOf(merged.values()));
  }

  private NestedField field(String name, String path, @Nullable NestedField old, DataType input) {
    if (old == null || isReplaced(old, input)) {
      return NestedField.optional(++lastId, name, type(path, null, input));
    }
    return NestedField.from(old).ofType(type(path, old.type(), input)).build();
  }

  private boolean isReplaced(NestedField old, DataType input) {
    if (mode != TableWrite.Mode.OVERWRITE
        || fixedTypes.contains(old.fieldId())
        || TypeMapping.isNull(input)) {
      return false;
    }
    return switch (input) {
      case DataType.Struct _ -> !old.type().isStructType();
      case DataType.ListOf _ -> !old.type().isListType();
      // Iceberg lets no key change, so a map with other keys is another map.
      case DataType.MapOf map ->
          !old.type().isMapType()
              || !(TypeMapping.isNull(map.key())
                  || TypeMapping.toDuck(old.type().asMapType().keyType()).equals(map.key()));
      case Simple _, DataType.Decimal _, DataType.Other _ ->
          TypeMapping.toIceberg(input, formatVersion)
              .filter(type -> widens(old.type(), type) || widens(type, old.type()))
              .isEmpty();
    };
  }

  static boolean widens(Type from, Type to) {
    return to.isPrimitiveType() && TypeUtil.isPromotionAllowed(from, to.asPrimitiveType());
  }

  private Type type(String path, @Nullable Type old, DataType input) {
    if (input instanceof DataType.Struct struct && (old == null || old.isStructType())) {
      return struct(
          path + ".", old == null ? List.of() : old.asStructType().fields(), struct.fields());
    }
    if (input instanceof DataType.ListOf list && (old == null || old.isListType())) {
      NestedField element = field("element", path + ".element", part(old, 0), list.element());
      return element.isOptional()
          ? Types.ListType.ofOptional(element.fieldId(), element.type())
          : Types.ListType.ofRequired(element.fieldId(), element.type());
    }
    if (input instanceof DataType.MapOf map && (old == null || old.isMapType())) {
      NestedField key =
          Objects.requireNonNullElseGet(
              part(old, 0), () -> field("key", path + ".key", null, map.key()));
      NestedField value = field("value", path + ".value", part(old, 1), map.value());
      return value.isOptional()
          ? Types.MapType.ofOptional(key.fieldId(), value.fieldId(), key.type(), value.type())
          : Types.MapType.ofRequired(key.fieldId(), value.fieldId(), key.type(), value.type());
    }
    if (old != null) {
      return widened(old, input);
    }
    return TypeMapping.toIceberg(input, formatVersion)
        .orElseThrow(() -> TypeMapping.unsupported(path, input));
  }

  private static @Nullable NestedField part(@Nullable Type nested, int index) {
    return nested == null ? null : nested.asNestedType().fields().get(index);
  }

  private Type widened(Type old, DataType input) {
    Type wanted = TypeMapping.toIceberg(input, formatVersion).orElse(old);
    if (old instanceof Types.DecimalType decimal && input instanceof DataType.Decimal other) {
      // The scale can never change, but there can be more digits before the point.
      int precision = other.precision() - other.scale() + decimal.scale();
      return Types.DecimalType.of(
          Math.clamp(precision, decimal.precision(), TypeMapping.MAX_PRECISION), decimal.scale());
    }
    if (old instanceof Types.IntegerType && input.isInteger() && !old.equals(wanted)) {
      return Types.LongType.get();
    }
    boolean isChecked = old instanceof Types.DecimalType && mode != TableWrite.Mode.OVERWRITE;
    return !isChecked && widens(old, wanted) ? wanted : old;
  }
}
