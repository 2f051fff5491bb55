package dev.tarn.engine.lake.schema;

import dev.tarn.engine.data.Sql;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Brings to one schema what another has changed since a third, by field id and at every depth. Of
 * two types for one field, the wider holds.
 */
public final class SchemaOverlay {
  private final Schema base;
  private final Set<Integer> kept;
  private final boolean replaces;

  private SchemaOverlay(Schema base, Set<Integer> kept, boolean replaces) {
    this.kept = kept;
    this.base = base;
    this.replaces = replaces;
  }

  /**
   * {@code onto} with all that {@code own} has added, widened, dropped and reordered. The fields
   * {@code kept} count as added.
   */
  static Schema all(Schema base, Schema own, Schema onto, Set<Integer> kept) {
    return new SchemaOverlay(base, kept, true).schema(own, onto);
  }

  /** {@code onto} with what {@code own} has widened, and added under a name that is free. */
  public static Schema additions(Schema base, Schema own, Schema onto) {
    return new SchemaOverlay(base, Set.of(), false).schema(own, onto);
  }

  /** Whether a name stands for one field in the first schema, and for another in the second. */
  public static boolean clash(Schema one, Schema other) {
    return TypeUtil.indexByName(one.asStruct()).entrySet().stream()
        .anyMatch(
            named -> {
              NestedField rival = other.caseInsensitiveFindField(named.getKey());
              return rival != null && rival.fieldId() != named.getValue();
            });
  }

  private Schema schema(Schema own, Schema onto) {
    Types.StructType struct = struct(own.asStruct(), onto.asStruct());
    Map<Integer, NestedField> fields = TypeUtil.indexById(struct);
    boolean keyIsKept =
        onto.identifierFieldIds().stream()
            .allMatch(id -> fields.containsKey(id) && fields.get(id).isRequired());
    return new Schema(struct.fields(), keyIsKept ? onto.identifierFieldIds() : Set.of());
  }

  private Types.StructType struct(Types.StructType own, Types.StructType onto) {
    Map<String, NestedField> merged = new LinkedHashMap<>();
    Types.StructType first = replaces ? own : onto;
    Types.StructType second = replaces ? onto : own;
    for (NestedField field : first.fields()) {
      NestedField twin = second.field(field.fieldId());
      if (twin != null) {
        NestedField both = replaces ? field(field, twin) : field(twin, field);
        merged.putIfAbsent(Sql.fold(both.name()), both);
      } else if (!replaces || isNew(field)) {
        merged.put(Sql.fold(field.name()), replaces ? field : field.asOptional());
      }
    }
    for (NestedField field : second.fields()) {
      if (first.field(field.fieldId()) == null && isNew(field)) {
        merged.putIfAbsent(Sql.fold(field.name()), field.asOptional());
      }
    }
    return Types.StructType.of(List.copyOf(merged.values()));
  }

  private boolean isNew(NestedField field) {
    return base.findField(field.fieldId()) == null || kept.contains(field.fieldId());
  }

  private NestedField field(NestedField own, NestedField onto) {
    NestedField old = base.findField(own.fieldId());
    boolean isRenamed = replaces && old != null && old.name().equals(onto.name());
    return NestedField.from(onto)
        .withName(isRenamed ? own.name() : onto.name())
        .ofType(type(own.type(), onto.type()))
        .isOptional(own.isOptional() || onto.isOptional())
        .build();
  }

  private Type type(Type own, Type onto) {
    if (!own.isNestedType() || own.typeId() != onto.typeId()) {
      return SchemaMerge.widens(onto, own) ? own : onto;
    }
    if (onto.isStructType()) {
      return struct(own.asStructType(), onto.asStructType());
    }
    NestedField mine = own.asNestedType().fields().getLast();
    NestedField theirs = onto.asNestedType().fields().getLast();
    if (mine.fieldId() != theirs.fieldId()) {
      return replaces && isNew(mine) ? own : onto;
    }
    NestedField part = field(mine, theirs);
    if (onto instanceof Types.MapType map) {
      return part.isOptional()
          ? Types.MapType.ofOptional(map.keyId(), part.fieldId(), map.keyType(), part.type())
          : Types.MapType.ofRequired(map.keyId(), part.fieldId(), map.keyType(), part.type());
    }
    return part.isOptional()
        ? Types.ListType.ofOptional(part.fieldId(), part.type())
        : Types.ListType.ofRequired(part.fieldId(), part.type());
  }
}
