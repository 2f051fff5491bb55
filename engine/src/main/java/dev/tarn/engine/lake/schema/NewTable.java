package dev.tarn.engine.lake.schema;

import dev.tarn.engine.table.Field;
import dev.tarn.engine.table.TableDefinition;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableWrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/** Builds the metadata of a table that a statement declares. */
public final class NewTable {
  private NewTable() {}

  /** An empty table at {@code location}. */
  public static TableMetadata of(TableDefinition definition, String location) {
    TableName name = definition.table();
    int format = Settings.formatVersion(name, definition.properties(), Optional.empty());
    Schema declared = new Schema(fields(definition.columns(), format));
    return Settings.create(
        name, declared, spec(definition, declared, List.of()), location, definition.properties());
  }

  /** A table with another definition. Its snapshots, branches, tags and properties are kept. */
  static TableMetadata replacing(TableDefinition definition, TableMetadata old) {
    TableName name = definition.table();
    int format = Settings.formatVersion(name, definition.properties(), Optional.of(old));
    Schema declared = new Schema(fields(definition.columns(), format));
    AtomicInteger lastId = new AtomicInteger(old.lastColumnId());
    Schema schema =
        TypeUtil.assignFreshIds(
            declared, stillReadable(old.schema(), declared), lastId::incrementAndGet);
    TableMetadata base = PartitionSpecs.makeRoomFor(schema, old);
    TableMetadata replaced =
        TableMetadata.buildFrom(base)
            .upgradeFormatVersion(format)
            .setCurrentSchema(schema, lastId.get())
            .setDefaultPartitionSpec(spec(definition, schema, base.specs()))
            .setDefaultSortOrder(SortOrder.unsorted())
            .build();
    return Settings.changed(name, replaced, definition.properties(), Set.of());
  }

  /** Iceberg's fields for those declared, numbered from 1. */
  public static List<NestedField> fields(List<Field> declared, int format) {
    Schema plain =
        new SchemaMerge(TableWrite.Mode.APPEND, format, 0, Set.of())
            .merge(new Schema(), declared.stream().map(Field::column).toList());
    return annotated(plain.asStruct(), declared).asStructType().fields();
  }

  private static PartitionSpec spec(
      TableDefinition definition, Schema schema, List<PartitionSpec> earlier) {
    return PartitionSpecs.build(
        schema,
        definition.partitionBy().stream().map(text -> PartitionTerm.parse(text, schema)).toList(),
        earlier);
  }

  /**
   * The old columns that keep their ids, so that branches and rollbacks still show their values.
   */
  private static Schema stillReadable(Schema old, Schema declared) {
    return new Schema(
        old.columns().stream()
            .filter(
                column -> {
                  NestedField next = declared.asStruct().field(column.name());
                  return next != null
                      && (TypeMapping.toDuck(column.type()).equals(TypeMapping.toDuck(next.type()))
                          || SchemaMerge.widens(column.type(), next.type()));
                })
            .toList());
  }

  private static Type annotated(Type type, List<Field> declared) {
    if (declared.isEmpty()) {
      return type;
    }
    if (type instanceof Types.ListType list) {
      return Types.ListType.ofOptional(list.elementId(), annotated(list.elementType(), declared));
    }
    if (type instanceof Types.MapType map) {
      return Types.MapType.ofOptional(
          map.keyId(), map.valueId(), map.keyType(), annotated(map.valueType(), declared));
    }
    List<NestedField> fields = new ArrayList<>();
    for (Field field : declared) {
      NestedField plain = type.asStructType().fields().get(fields.size());
      fields.add(
          NestedField.from(plain)
              .ofType(annotated(plain.type(), field.members()))
              .isOptional(!field.required())
              .withDoc(field.comment().isEmpty() ? null : field.comment())
              .build());
    }
    return Types.StructType.of(fields);
  }
}
