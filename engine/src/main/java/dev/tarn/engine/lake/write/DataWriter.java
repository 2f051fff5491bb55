package dev.tarn.engine.lake.write;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.io.NewFiles;
import dev.tarn.engine.lake.io.ParquetFooter;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.scan.FileQuery;
import dev.tarn.engine.lake.schema.WritePlan;
import dev.tarn.engine.lake.schema.WriteSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Types.NestedField;

/** Has DuckDB write a query's rows as a table's Parquet files, and describes them for Iceberg. */
final class DataWriter {
  private static final int CELLS_A_ROW_GROUP = 1_250_000;
  private static final int VECTOR = 2048;

  private final Session session;
  private final WritePlan plan;
  private final TableIO io;
  private final NewFiles newFiles;
  private final PartitionSpec spec;
  private final PartitionKeys keys;
  private final FileMetrics metrics;

  /** What DuckDB reports of a file that it wrote. */
  private record Written(Path file, long rows, long bytes, Map<?, ?> statistics, Map<?, ?> keys) {}

  DataWriter(Session session, WritePlan plan, TableIO io, NewFiles newFiles) {
    this.session = session;
    this.plan = plan;
    this.io = io;
    this.newFiles = newFiles;
    this.spec = plan.metadata().spec();
    this.keys = new PartitionKeys(spec);
    this.metrics = new FileMetrics(plan.metadata());
  }

  /** Runs the query once. The files' names sort in the order of the list. */
  List<DataFile> write(String query) {
    Path scratch = newFiles.scratchFolder(io.folder().resolve("data"));
    // The line end closes a comment at the query's end.
    String rows = "SELECT " + plan.selectList() + " FROM (" + query + "\n)";
    List<Written> written =
        spec.fields().isEmpty() ? inOrder(rows, scratch) : byPartition(rows, scratch);
    String batch = UUID.randomUUID().toString();
    List<DataFile> files = new ArrayList<>();
    for (Written file : written) {
      session.cancellation().check();
      if (file.rows() > 0) {
        files.add(
            adopt(file, String.format(Locale.ROOT, "data/%s-%06d.parquet", batch, files.size())));
      }
    }
    return files;
  }

  /**
   * DuckDB gives up the order of rows when it limits the size of files. So it writes one file, and
   * the rare one that comes out too large is cut afterwards, between row groups.
   */
  private List<Written> inOrder(String rows, Path scratch) {
    Written whole = copy(rows, scratch.resolve("whole.parquet"), "").getFirst();
    long target = plan.settings().targetFileBytes();
    if (whole.bytes() <= target) {
      return List.of(whole);
    }
    List<Long> ends = new ArrayList<>();
    long end = 0;
    long bytes = 0;
    for (ParquetFooter.Group group : ParquetFooter.read(whole.file()).groups()) {
      end += group.rows();
      bytes += group.bytes();
      if (bytes >= target || end == whole.rows()) {
        ends.add(end);
        bytes = 0;
      }
    }
    if (ends.size() < 2) {
      return List.of(whole);
    }
    List<Written> parts = new ArrayList<>();
    long start = 0;
    for (long stop : ends) {
      parts.addAll(copy(slice(whole.file(), start, stop), scratch.resolve(stop + ".parquet"), ""));
      start = stop;
    }
    return parts;
  }

  /** A column of the table named {@code file_row_number} hides DuckDB's own. */
  private String slice(Path file, long start, long stop) {
    String all = "SELECT * FROM " + FileQuery.read(List.of(file), "");
    return plan.metadata().schema().caseInsensitiveFindField("file_row_number") == null
        ? "%s WHERE file_row_number >= %s AND file_row_number < %s".formatted(all, start, stop)
        : "%s LIMIT %s OFFSET %s".formatted(all, stop - start, start);
  }

  /** Partition values stay out of the paths, where some could not be spelt. */
  private List<Written> byPartition(String rows, Path scratch) {
    List<Written> written =
        copy(
            "SELECT *, " + keys.selectList(session) + " FROM (" + rows + ")",
            scratch,
            ", PARTITION_BY (%s), HIVE_FILE_PATTERN false, FILENAME_PATTERN '{uuid}', FILE_SIZE_BYTES %s"
                .formatted(Sql.names(keys.names()), plan.settings().targetFileBytes()));
    return written.stream()
        .sorted(
            Comparator.comparing(
                file -> keys.partition(file.keys()), Comparators.forType(spec.partitionType())))
        .toList();
  }

  private List<Written> copy(String query, Path target, String options) {
    WriteSettings settings = plan.settings();
    boolean needsStatistics = metrics.countsNaNs();
    return session.list(
        "COPY (%s) TO %s (FORMAT parquet, RETURN_STATS, ROW_GROUP_SIZE %s, FIELD_IDS {%s}, COMPRESSION %s%s%s)"
            .formatted(
                query,
                Sql.text(target.toString()),
                rowGroupRows(),
                fieldIds(plan.metadata().schema().columns()),
                Sql.text(settings.codec()),
                settings.level().isPresent()
                    ? ", COMPRESSION_LEVEL " + settings.level().getAsInt()
                    : "",
                options),
        row ->
            new Written(
                Path.of(row.getString("filename")),
                row.getLong("count"),
                row.getLong("file_size_bytes"),
                needsStatistics ? (Map<?, ?>) row.getObject("column_statistics") : Map.of(),
                row.getObject("partition_keys") instanceof Map<?, ?> values ? values : Map.of()));
  }

  /** Each thread holds a row group in memory and encodes it alone, so wide ones get fewer rows. */
  private int rowGroupRows() {
    int vectors = CELLS_A_ROW_GROUP / plan.metadata().schema().columns().size() / VECTOR;
    return Math.clamp(vectors, 4, 60) * VECTOR;
  }

  private static String fieldIds(List<NestedField> fields) {
    return fields.stream()
        .map(
            field ->
                Sql.name(field.name())
                    + ": "
                    + (field.type().isNestedType()
                        ? "{__duckdb_field_id: %s, %s}"
                            .formatted(
                                field.fieldId(), fieldIds(field.type().asNestedType().fields()))
                        : field.fieldId()))
        .collect(joining(", "));
  }

  private DataFile adopt(Written written, String name) {
    List<ParquetFooter.Group> groups = ParquetFooter.read(written.file()).groups();
    newFiles.move(written.file(), io.folder().resolve(name));
    DataFiles.Builder file =
        DataFiles.builder(spec)
            .withPath(io.recorded(name))
            .withFormat(FileFormat.PARQUET)
            .withFileSizeInBytes(written.bytes())
            .withMetrics(metrics.of(groups, written.statistics()))
            .withSplitOffsets(groups.stream().map(ParquetFooter.Group::offset).toList());
    if (spec.isPartitioned()) {
      file.withPartition(keys.partition(written.keys()));
    }
    return file.build();
  }
}
