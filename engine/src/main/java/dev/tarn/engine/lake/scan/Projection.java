package dev.tarn.engine.lake.scan;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.io.ParquetFooter.Field;
import dev.tarn.engine.lake.io.ParquetFooter.Meaning;
import dev.tarn.engine.lake.schema.Constants;
import dev.tarn.engine.lake.schema.Nested;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.problem.TarnException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/**
 * How the columns of some files become a table's fields. The stored columns get neutral names, so
 * that none hides DuckDB's {@code file_index} or {@code file_row_number}.
 *
 * @param options for {@code read_parquet}
 * @param alias for its result
 */
record Projection(String selectList, String options, String alias) {
  /** Leaves the matching to DuckDB. */
  static Projection byFieldId(List<NestedField> fields) {
    return new Projection(
        selectList(fields, field -> "c" + field.fieldId()),
        fields.stream()
            .map(
                field ->
                    "%1$s: {name: 'c%1$s', type: %2$s, default_value: NULL}"
                        .formatted(field.fieldId(), Sql.text(duckType(field))))
            .distinct()
            .collect(joining(", ", ", schema = MAP {", "}")),
        "stored");
  }

  /** Picks each field, at any depth, from files that all have this layout. */
  static Projection ofLayout(
      TableState table, List<NestedField> fields, List<Field> layout, List<FileQuery.Part> parts) {
    List<Field> identified = identified(table, layout, parts.getFirst().file());
    List<Field> columns =
        IntStream.range(0, layout.size()).mapToObj(i -> identified.get(i).named("c" + i)).toList();
    Picker picker = new Picker(table, parts);
    return new Projection(
        selectList(fields, field -> picker.member(field, columns, name -> name)),
        "",
        columns.stream().map(Field::name).collect(joining(", ", "stored(", ")")));
  }

  private static String selectList(List<NestedField> fields, Function<NestedField, String> value) {
    return fields.stream()
        .map(field -> value.apply(field) + " AS " + Sql.name(field.name()))
        .collect(joining(", "));
  }

  private static String duckType(NestedField field) {
    return TypeMapping.toDuck(field.type()).sql();
  }

  /** A layout with field ids: its own, or else those that the table's name mapping gives. */
  private static List<Field> identified(TableState table, List<Field> layout, ContentFile<?> file) {
    if (layout.stream().anyMatch(field -> field.id().isPresent())) {
      return layout;
    }
    String mapping = table.metadata().properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    if (mapping == null) {
      throw TarnException.failed(
          "Cannot read %s: it has no field ids, and %s has no property %s to give them by name."
              .formatted(file.location(), table.name(), TableProperties.DEFAULT_NAME_MAPPING));
    }
    try {
      return mapped(layout, NameMappingParser.fromJson(mapping).asMappedFields());
    } catch (RuntimeException e) {
      throw TarnException.failed(
          "Cannot read %s: its property %s is not a name mapping."
              .formatted(table.name(), TableProperties.DEFAULT_NAME_MAPPING),
          e);
    }
  }

  private static List<Field> mapped(List<Field> layout, @Nullable MappedFields mapping) {
    return layout.stream()
        .map(
            field -> {
              Integer id = mapping == null ? null : mapping.id(field.name());
              MappedField found = mapping == null || id == null ? null : mapping.field(id);
              return found == null
                  ? field
                  : new Field(
                      field.name(),
                      OptionalInt.of(found.id()),
                      field.meaning(),
                      mapped(field.children(), found.nestedMapping()));
            })
        .toList();
  }

  private record Picker(TableState table, List<FileQuery.Part> parts) {
    String member(NestedField field, List<Field> stored, UnaryOperator<String> reference) {
      return cast(
          find(stored, field)
              .map(found -> value(field.type(), found, reference.apply(found.name())))
              .orElseGet(() -> absent(field)),
          field);
    }

    /** What a file lacks has the value of its identity partition, or else its initial default. */
    private String absent(NestedField field) {
      return FileQuery.byFile(
          parts.stream()
              .map(part -> cast(Constants.sql(field.type(), constant(field, part.file())), field))
              .toList(),
          FileQuery.INDEX_IN_RUN);
    }

    private @Nullable Object constant(NestedField field, ContentFile<?> file) {
      List<PartitionField> partition = table.metadata().spec(file.specId()).fields();
      for (int i = 0; i < partition.size(); i++) {
        if (partition.get(i).sourceId() == field.fieldId()
            && partition.get(i).transform().isIdentity()) {
          return file.partition().get(i, Object.class);
        }
      }
      return field.initialDefault();
    }

    private String value(Type type, Field stored, String value) {
      if (isStoredAsIs(type, stored)) {
        return value;
      }
      return switch (type) {
        case Types.StringType _ -> "decode(" + value + ")";
        // A cast between the two kinds of timestamp would go by the session's zone.
        case Types.TimestampType _ -> "timezone('UTC', " + value + ")";
        case Types.ListType list ->
            Nested.list(value, list, part(list.fields().getFirst(), stored.children().getFirst()));
        case Types.MapType map ->
            Nested.map(
                value,
                map,
                part(map.fields().getFirst(), stored.children().getFirst()),
                part(map.fields().getLast(), stored.children().getLast()));
        default ->
            Nested.struct(
                value,
                type.asStructType(),
                field -> member(field, stored.children(), name -> Nested.field(value, name)));
      };
    }

    /** A list's element, or a map's key or value. */
    private UnaryOperator<String> part(NestedField field, Field stored) {
      return value -> cast(value(field.type(), stored, value), field);
    }
  }

  private static String cast(String value, NestedField field) {
    return "CAST(" + value + " AS " + duckType(field) + ")";
  }

  /** Whether a cast reads the value rightly, which leaves DuckDB free to skip unused fields. */
  private static boolean isStoredAsIs(Type type, Field stored) {
    if (type instanceof Types.TimestampType) {
      return TypeMapping.hasZone(type) == (stored.meaning() == Meaning.INSTANTS);
    }
    if (!type.isNestedType()) {
      return !(type instanceof Types.StringType && stored.meaning() == Meaning.BYTES);
    }
    List<NestedField> fields = type.asNestedType().fields();
    if (!type.isStructType()) {
      return fields.size() != stored.children().size()
          || IntStream.range(0, fields.size())
              .allMatch(i -> isStoredAsIs(fields.get(i).type(), stored.children().get(i)));
    }
    return fields.stream()
        .allMatch(
            field ->
                find(stored.children(), field)
                    .filter(found -> found.name().equals(field.name()))
                    .filter(found -> isStoredAsIs(field.type(), found))
                    .isPresent());
  }

  private static Optional<Field> find(List<Field> stored, NestedField wanted) {
    return stored.stream()
        .filter(field -> field.id().equals(OptionalInt.of(wanted.fieldId())))
        .findFirst();
  }
}
