package dev.tarn.engine.lake.schema;

import dev.tarn.engine.table.Field;
import dev.tarn.engine.table.TableDefinition;
import dev.tarn.engine.table.TableWrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SortOrder;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.PropertyUtil;

/** Builds the metadata of a table that a statement declares. */
public final class NewTable {
  private NewTable() {}

  /**
   * An empty table at {@code location}. If it replaces an {@code old} one, that one's snapshots,
   * side branches, tags and properties are kept, and no field id is used again.
   */
  public static TableMetadata of(
      TableDefinition definition, Optional<TableMetadata> old, String location) {
    WritePlan.checkProperties(definition.properties());
    int format =
        WritePlan.formatVersion(
            definition.table(),
            definition.properties(),
            old.map(TableMetadata::formatVersion).orElse(WritePlan.OLDEST_FORMAT));
    Map<String, String> properties = new HashMap<>(definition.properties());
    WriteSettings.of(properties);
    SchemaMerge merge =
        new SchemaMerge(
            TableWrite.Mode.APPEND,
            format,
            old.map(TableMetadata::lastColumnId).orElse(0),
            Set.of());
    Schema schema = new Schema(fields(definition.columns(), merge));
    List<PartitionTerm> terms =
        definition.partitionBy().stream().map(text -> PartitionTerm.parse(text, schema)).toList();
    if (old.isEmpty()) {
      properties.put(TableProperties.FORMAT_VERSION, Integer.toString(format));
      return TableMetadata.newTableMetadata(
          schema, PartitionSpecs.build(schema, terms, List.of()), location, properties);
    }
    properties.remove(TableProperties.FORMAT_VERSION);
    MetricsConfig.validate(properties, schema);
    PropertyUtil.validateCommitProperties(properties);
    TableMetadata base = PartitionSpecs.makeRoomFor(schema, old.get());
    return TableMetadata.buildFrom(base)
        .upgradeFormatVersion(format)
        .removeRef(SnapshotRef.MAIN_BRANCH)
        .setCurrentSchema(schema, merge.lastId())
        .setDefaultPartitionSpec(PartitionSpecs.build(schema, terms, base.specs()))
        .setDefaultSortOrder(SortOrder.unsorted())
        .setProperties(properties)
        .build();
  }

  /** Iceberg's fields for those declared, with ids from {@code merge}. */
  static List<NestedField> fields(List<Field> declared, SchemaMerge merge) {
    Schema plain = merge.merge(new Schema(), declared.stream().map(Field::column).toList());
    return annotated(plain.asStruct(), declared).asStructType().fields();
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
