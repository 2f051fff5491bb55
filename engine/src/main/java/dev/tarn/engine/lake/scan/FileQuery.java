package dev.tarn.engine.lake.scan;

import static java.util.stream.Collectors.joining;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Interner;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.io.Checksum;
import dev.tarn.engine.lake.io.ParquetFooter;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.schema.Settings;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.problem.TarnException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;

/**
 * The query that reads Parquet files, in their order, as a table's fields.
 *
 * <p>DuckDB matches top-level columns by field id, but the fields of a struct by name, and gives
 * NULL for what a file lacks. Where that is not enough, the files' footers are read, and each run
 * of files with one layout gets a select list of its own. A layout includes types, since DuckDB
 * would cast a later file to those of the first.
 */
public final class FileQuery {
  /** The number of a row's file among those of one {@code read_parquet}. */
  static final String INDEX_IN_RUN = "CAST(file_index AS INTEGER)";

  private static final int CACHED_LAYOUTS = 20_000;
  private static final long ROWS_WORTH_A_FOOTER = 10_000;
  private static final int MOST_OPTIONAL_RUNS = 32;

  /** A larger scan may need few of its columns or rows, so it does not read all its bytes first. */
  private static final long MOST_BYTES_VERIFIED = 64L << 20;

  private final Cache<Path, Boolean> verified =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(CACHED_LAYOUTS).build();

  private final Cache<Path, ParquetFooter.Shape> layouts =
      Caffeine.newBuilder().executor(Runnable::run).maximumSize(CACHED_LAYOUTS).build();

  private final Interner<ParquetFooter.Shape> distinctLayouts = Interner.newWeakInterner();

  /** A file to read, without the rows at some positions. */
  record Part(ContentFile<?> file, BitSet skipped) {}

  /**
   * A query with {@code fields}, then {@link Scanner#FILE} and {@link Scanner#POSITION}. Fails,
   * naming the file, unless each is there and whole.
   */
  String sql(TableState table, List<NestedField> fields, List<Part> parts) {
    if (parts.isEmpty()) {
      List<Column> columns = new ArrayList<>(TypeMapping.columns(Types.StructType.of(fields)));
      columns.add(new Column(Scanner.FILE, DataType.Simple.INTEGER));
      columns.add(new Column(Scanner.POSITION, DataType.Simple.BIGINT));
      return Sql.noRows(columns);
    }
    List<Path> paths = parts.stream().map(part -> path(table.io(), part.file())).toList();
    if (parts.stream().mapToLong(part -> part.file().fileSizeInBytes()).sum()
        <= MOST_BYTES_VERIFIED) {
      paths.forEach(this::verify);
    }
    boolean needsFooters = needsFooters(table, fields, parts) || paysToReadFooters(parts, paths);
    List<ParquetFooter.Shape> layoutOf =
        needsFooters ? paths.stream().map(this::layout).toList() : List.of();
    StringJoiner runs = new StringJoiner(" UNION ALL ");
    int start = 0;
    long maskBits = 0;
    for (int end = 1; end <= parts.size(); end++) {
      maskBits += RowMask.bits(parts.get(end - 1));
      if (end < parts.size()
          && (!needsFooters || layoutOf.get(end).equals(layoutOf.get(start)))
          && maskBits + RowMask.bits(parts.get(end)) <= RowMask.MAX_ROWS) {
        continue;
      }
      List<Part> run = parts.subList(start, end);
      Projection projection =
          needsFooters
              ? Projection.ofLayout(table, fields, layoutOf.get(start).fields(), run)
              : Projection.byFieldId(fields);
      runs.add(
          "SELECT %s, %s + %s AS %s, file_row_number AS %s FROM %s AS %s%s"
              .formatted(
                  projection.selectList(),
                  INDEX_IN_RUN,
                  start,
                  Sql.name(Scanner.FILE),
                  Sql.name(Scanner.POSITION),
                  read(
                      paths.subList(start, end),
                      projection.options() + ", explicit_cardinality = " + rows(run)),
                  projection.alias(),
                  RowMask.where(run)));
      start = end;
      maskBits = 0;
    }
    return runs.toString();
  }

  /** Checks a file against its checksum, unless that has been done. */
  void verify(Path file) {
    if (verified.getIfPresent(file) == null) {
      Checksum.verify(file);
      verified.put(file, true);
    }
  }

  /** A table function over exactly these files, whatever their folders are called. */
  public static String read(List<Path> files, String options) {
    return files.stream()
        .map(Sql::file)
        .collect(joining(", ", "read_parquet([", "], hive_partitioning = false" + options + ")"));
  }

  /** SQL that picks one of {@code values} by a file's number, which counts from 0. */
  public static String byFile(List<String> values, String number) {
    return values.stream().distinct().count() > 1
        ? "[%s][%s + 1]".formatted(String.join(", ", values), number)
        : values.stream().findFirst().orElse("NULL");
  }

  /** Where a Parquet file lies, after checking that it is there and whole. */
  public static Path path(TableIO io, ContentFile<?> file) {
    if (file.format() != FileFormat.PARQUET) {
      throw TarnException.failed(
          "Cannot read %s: it is %s, and Tarn reads only Parquet. Rewrite it with the engine that wrote it."
              .formatted(file.location(), file.format()));
    }
    Path path = io.real(file.location());
    if (file.content() != FileContent.DATA) {
      Checksum.verify(path);
    }
    try {
      return io.intact(file.location(), file.fileSizeInBytes());
    } catch (TarnException otherSize) {
      // Some writers record a wrong size, and for equality deletes a wrong count too. A file that
      // is cut short has no footer.
      if (ParquetFooter.read(path).rows() != file.recordCount()
          && file.content() != FileContent.EQUALITY_DELETES) {
        throw otherSize;
      }
      return path;
    }
  }

  private ParquetFooter.Shape layout(Path file) {
    return layouts.get(file, _ -> distinctLayouts.intern(ParquetFooter.read(file).shape()));
  }

  /**
   * When it matches by field id, DuckDB expects one row. It then builds a join's hash table from
   * the whole table, which takes five times as long as the other way round, and far more memory.
   */
  private boolean paysToReadFooters(List<Part> parts, List<Path> paths) {
    return rows(parts) >= ROWS_WORTH_A_FOOTER * parts.size()
        && IntStream.range(1, paths.size())
                .filter(i -> !layout(paths.get(i)).equals(layout(paths.get(i - 1))))
                .count()
            < MOST_OPTIONAL_RUNS;
  }

  private static long rows(List<Part> parts) {
    return parts.stream().mapToLong(part -> part.file().recordCount()).sum();
  }

  private static boolean needsFooters(
      TableState table, List<NestedField> fields, List<Part> parts) {
    Map<String, String> properties = table.metadata().properties();
    return properties.containsKey(TableProperties.DEFAULT_NAME_MAPPING)
        // Some writers' statistics count columns that their files lack.
        || properties.containsKey(Settings.REGISTERED_FOLDER)
        || fields.stream().anyMatch(FileQuery::needsFooters)
        || parts.stream().anyMatch(part -> mayLackColumns(table, part.file()));
  }

  private static boolean needsFooters(NestedField field) {
    return field.type().isStructType()
        || field.initialDefault() != null
        || (field.type().isNestedType()
            && field.type().asNestedType().fields().stream().anyMatch(FileQuery::needsFooters));
  }

  /** Whether its statistics leave open that a file has field ids and its partition's columns. */
  private static boolean mayLackColumns(TableState table, ContentFile<?> file) {
    Map<Integer, Long> counts = file.valueCounts();
    return counts == null
        || counts.isEmpty()
        || !counts.keySet().containsAll(table.metadata().spec(file.specId()).identitySourceIds());
  }
}
