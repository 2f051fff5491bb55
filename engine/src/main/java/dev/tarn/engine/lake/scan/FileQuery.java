package dev.tarn.engine.lake.scan;

import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.io.ParquetFooter;
import dev.tarn.engine.lake.schema.Constants;
import dev.tarn.engine.lake.schema.Nested;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.problem.TarnException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/**
 * The query that reads data files, in their order, as a schema's columns.
 *
 * <p>DuckDB matches top-level columns by field id, but the fields of a struct by name. So where a
 * schema has a struct, the files' footers are read, and each run of files with one layout gets a
 * select list that picks its fields by id.
 */
public final class FileQuery {
  private static final int CACHED_LAYOUTS = 20_000;

  private final Cache<Path, List<ParquetFooter.Field>> layouts =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(CACHED_LAYOUTS).build();

  /** Fails, naming the file, unless each of {@code files} is there with its recorded size. */
  public String sql(TableState table, List<DataFile> files) {
    Schema schema = table.schema();
    if (files.isEmpty()) {
      return Sql.noRows(TypeMapping.columns(schema.asStruct()));
    }
    List<Path> paths = files.stream().map(file -> path(table, file)).toList();
    Collection<NestedField> fields = TypeUtil.indexById(schema.asStruct()).values();
    boolean needsFooters =
        table.metadata().properties().containsKey(TableProperties.DEFAULT_NAME_MAPPING)
            || fields.stream()
                .anyMatch(field -> field.type().isStructType() || field.initialDefault() != null);
    if (!needsFooters) {
      return "SELECT * FROM " + read(paths, ", schema = " + byFieldId(schema));
    }
    List<List<ParquetFooter.Field>> layoutOf =
        paths.stream().map(path -> layouts.get(path, FileQuery::layout)).toList();
    StringJoiner runs = new StringJoiner(" UNION ALL ");
    int start = 0;
    for (int end = 1; end <= paths.size(); end++) {
      if (end == paths.size() || !layoutOf.get(end).equals(layoutOf.get(start))) {
        runs.add(
            "SELECT "
                + selectList(schema, layoutOf.get(start))
                + " FROM "
                + read(paths.subList(start, end), "")
                + " AS stored");
        start = end;
      }
    }
    return "SELECT * FROM (" + runs + ")";
  }

  /** A table function over exactly these files, whatever their folders are called. */
  public static String read(List<Path> files, String options) {
    return files.stream()
        .map(Sql::file)
        .collect(joining(", ", "read_parquet([", "], hive_partitioning = false" + options + ")"));
  }

  private static Path path(TableState table, DataFile file) {
    if (file.format() != FileFormat.PARQUET) {
      throw TarnException.failed(
          "Cannot read %s: %s is not a Parquet file.".formatted(table.name(), file.location()));
    }
    return table.io().intact(file.location(), file.fileSizeInBytes());
  }

  private static List<ParquetFooter.Field> layout(Path file) {
    List<ParquetFooter.Field> fields = ParquetFooter.read(file).fields();
    if (fields.stream().allMatch(field -> field.id().isEmpty())) {
      throw TarnException.failed(
          "Cannot read "
              + file
              + ": it has no field ids. Rewrite it with the engine that added it.");
    }
    return fields;
  }

  private static String byFieldId(Schema schema) {
    return schema.columns().stream()
        .map(
            field ->
                "%s: {name: %s, type: %s, default_value: NULL}"
                    .formatted(
                        field.fieldId(),
                        Sql.text(field.name()),
                        Sql.text(TypeMapping.toDuck(field.type()).sql())))
        .collect(joining(", ", "MAP {", "}"));
  }

  private static String selectList(Schema schema, List<ParquetFooter.Field> stored) {
    return schema.columns().stream()
        .map(
            field ->
                member(field, stored, name -> "stored." + Sql.name(name))
                    + " AS "
                    + Sql.name(field.name()))
        .collect(joining(", "));
  }

  private static String member(
      NestedField field, List<ParquetFooter.Field> stored, UnaryOperator<String> reference) {
    String value =
        find(stored, field.fieldId())
            .map(found -> value(field.type(), found, reference.apply(found.name())))
            .orElseGet(() -> Constants.sql(field.type(), field.initialDefault()));
    return "CAST(" + value + " AS " + TypeMapping.toDuck(field.type()).sql() + ")";
  }

  private static String value(Type type, ParquetFooter.Field stored, String value) {
    if (isStoredAsIs(type, stored)) {
      return value;
    }
    return switch (type) {
      case Types.ListType list -> Nested.list(value, list, part(list.fields().getFirst(), stored));
      case Types.MapType map ->
          Nested.map(
              value,
              map,
              part(map.fields().getFirst(), stored),
              part(map.fields().getLast(), stored));
      default ->
          Nested.struct(
              value,
              type.asStructType(),
              field -> member(field, stored.children(), name -> Nested.field(value, name)));
    };
  }

  /** A list's element, or a map's key or value. */
  private static UnaryOperator<String> part(NestedField field, ParquetFooter.Field collection) {
    return value -> member(field, collection.children(), _ -> value);
  }

  /** Whether a cast reads the value rightly, which leaves DuckDB free to skip unused fields. */
  private static boolean isStoredAsIs(Type type, ParquetFooter.Field stored) {
    return !type.isNestedType()
        || type.asNestedType().fields().stream()
            .allMatch(
                field ->
                    find(stored.children(), field.fieldId())
                        .filter(found -> !type.isStructType() || found.name().equals(field.name()))
                        .filter(found -> isStoredAsIs(field.type(), found))
                        .isPresent());
  }

  /** Looks through the repeated group that Parquet puts inside each list and map. */
  private static Optional<ParquetFooter.Field> find(List<ParquetFooter.Field> stored, int id) {
    return stored.stream()
        .flatMap(
            field ->
                field.repeated() && field.id().isEmpty()
                    ? field.children().stream()
                    : Stream.of(field))
        .filter(field -> field.id().equals(OptionalInt.of(id)))
        .findFirst();
  }
}
