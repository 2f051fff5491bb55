package dev.tarn.engine.lake.adopt;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.io.ParquetFooter.Field;
import dev.tarn.engine.lake.schema.TypeMapping;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * Matches files' columns to a table's by name, and builds the name mapping that makes every engine
 * read them so. A name that the mapping has already keeps its meaning, for the files added before.
 */
final class FileColumns {
  private static final Set<DataType> FIT_INTEGER =
      Set.of(Simple.TINYINT, Simple.SMALLINT, Simple.INTEGER, Simple.UTINYINT, Simple.USMALLINT);
  private static final Set<DataType> TIMESTAMPS = Set.of(Simple.TIMESTAMP, Simple.TIMESTAMPTZ);

  private final Schema schema;
  private MappedFields mapping;

  FileColumns(TableMetadata table) {
    String stored = table.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    schema = table.schema();
    mapping =
        (stored == null ? MappingUtil.create(schema) : NameMappingParser.fromJson(stored))
            .asMappedFields();
  }

  /** The value of the table's property, with the names of all the files matched so far. */
  String nameMapping() {
    return NameMappingParser.toJson(NameMapping.of(mapping));
  }

  /**
   * Checks that a file's columns can be read as the table's.
   *
   * @param columns the same as {@code layout}, with the types that DuckDB reads
   * @return the field id for each name of a top-level column that the table has too
   */
  Map<String, Integer> match(Path file, List<Field> layout, List<Column> columns) {
    boolean hasIds = layout.stream().anyMatch(field -> field.id().isPresent());
    mapping = new Match(file, hasIds).fields(schema.asStruct(), mapping, layout, columns);
    Map<String, Integer> ids = new HashMap<>();
    for (Field field : layout) {
      Integer id = mapping.id(field.name());
      if (id != null && schema.asStruct().field(id) != null) {
        ids.put(field.name(), id);
      }
    }
    if (ids.isEmpty()) {
      throw Adoption.refusal(file, "it has none of the table's columns");
    }
    return ids;
  }

  private final class Match {
    private final Path file;
    private final boolean hasIds;

    Match(Path file, boolean hasIds) {
      this.file = file;
      this.hasIds = hasIds;
    }

    MappedFields fields(
        Type.NestedType type,
        @Nullable MappedFields known,
        List<Field> layout,
        List<Column> types) {
      Map<Object, MappedField> result = new LinkedHashMap<>();
      if (known != null) {
        // A mapping may list names without an id.
        known.fields().forEach(old -> result.put(old.id() == null ? old.names() : old.id(), old));
      }
      Set<Integer> taken = new HashSet<>();
      for (int i = 0; i < layout.size(); i++) {
        Field stored = layout.get(i);
        Optional<NestedField> target = target(type, known, stored);
        if (target.isEmpty()) {
          continue;
        }
        NestedField field = target.get();
        if (!taken.add(field.fieldId())) {
          throw Adoption.refusal(file, "two of its columns would both be " + name(field));
        }
        MappedField old = result.get(field.fieldId());
        List<String> names = new ArrayList<>(old == null ? Set.of() : old.names());
        names.add(stored.name());
        MappedFields nested = old == null ? null : old.nestedMapping();
        DataType found = types.get(i).type();
        if (!fits(found, TypeMapping.toDuck(field.type()))) {
          throw Adoption.refusal(
              file,
              "its column %s is %s, and the table's is %s"
                  .formatted(name(field), found.label(), TypeMapping.toDuck(field.type()).label()));
        }
        if (field.type().isNestedType()) {
          nested = fields(field.type().asNestedType(), nested, stored.children(), parts(found));
        }
        result.put(field.fieldId(), MappedField.of(field.fieldId(), names, nested));
      }
      return MappedFields.of(List.copyOf(result.values()));
    }

    private Optional<NestedField> target(
        Type.NestedType type, @Nullable MappedFields known, Field stored) {
      Optional<NestedField> named =
          type.fields().stream()
              .filter(field -> Sql.fold(field.name()).equals(Sql.fold(stored.name())))
              .findFirst();
      Integer mapped = known == null ? null : known.id(stored.name());
      if (mapped != null && named.isPresent() && named.get().fieldId() != mapped) {
        throw Adoption.refusal(
            file, "the name " + stored.name() + " stands for another column in files added before");
      }
      Optional<NestedField> target =
          mapped == null ? named : Optional.ofNullable(type.field(mapped));
      // Where a file has field ids, every engine goes by them.
      if (hasIds
          && (target.isPresent()
              ? !stored.id().equals(OptionalInt.of(target.get().fieldId()))
              : stored.id().isPresent())) {
        throw Adoption.refusal(
            file, "its column " + stored.name() + " has the field id of another table");
      }
      return target;
    }

    private String name(NestedField field) {
      return schema.findColumnName(field.fieldId());
    }
  }

  /** Whether every value reads as it is. Of nested types, only the kinds are compared. */
  private static boolean fits(DataType stored, DataType wanted) {
    return switch (wanted) {
      case Simple.INTEGER -> FIT_INTEGER.contains(stored);
      case Simple.BIGINT -> stored.equals(wanted) || FIT_INTEGER.contains(stored);
      case Simple.DOUBLE -> stored.equals(wanted) || stored == Simple.FLOAT;
      case Simple.VARCHAR -> stored.equals(wanted) || stored == Simple.JSON;
      case Simple.TIMESTAMP, Simple.TIMESTAMPTZ -> TIMESTAMPS.contains(stored);
      case DataType.Decimal(int precision, int scale) ->
          stored instanceof DataType.Decimal found
              && found.scale() == scale
              && found.precision() <= precision;
      case DataType.Struct _ -> stored instanceof DataType.Struct;
      case DataType.ListOf _ -> stored instanceof DataType.ListOf;
      case DataType.MapOf _ -> stored instanceof DataType.MapOf;
      default -> stored.equals(wanted);
    };
  }

  private static List<Column> parts(DataType type) {
    return switch (type) {
      case DataType.Struct struct -> struct.fields();
      case DataType.ListOf list -> List.of(new Column("element", list.element()));
      case DataType.MapOf map ->
          List.of(new Column("key", map.key()), new Column("value", map.value()));
      default -> List.of();
    };
  }
}
