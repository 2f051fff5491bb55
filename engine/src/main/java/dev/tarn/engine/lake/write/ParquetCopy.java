package dev.tarn.engine.lake.write;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.schema.WriteSettings;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.types.Types.NestedField;

/**
 * Has DuckDB write Parquet files whose columns carry Iceberg's field ids.
 *
 * @param needsStatistics whether to fetch DuckDB's statistics of each file's columns
 */
record ParquetCopy(
    Session session, WriteSettings settings, List<NestedField> fields, boolean needsStatistics) {
  private static final int CELLS_A_ROW_GROUP = 1_250_000;
  private static final double LEAST_OF_A_ROW_GROUP = 0.75;
  private static final int VECTOR = 2048;

  /** What DuckDB reports of a file that it wrote. */
  record Written(Path file, long rows, long bytes, Map<?, ?> statistics, Map<?, ?> keys) {}

  /** Writes a query's rows, in their order, as one file. */
  Written whole(String query, Path file) {
    return whole(query, file, 0);
  }

  /**
   * As above, for rows that come in runs of about {@code runRows}. DuckDB copies all rows once more
   * to fill row groups of another size, so runs that are nearly as long as usual stay as they are.
   */
  Written whole(String query, Path file, long runRows) {
    int usual = rowGroupRows();
    boolean keepsRuns = runRows < usual && runRows >= usual * LEAST_OF_A_ROW_GROUP;
    return copy(query, file, keepsRuns ? runRows : usual, "").getFirst();
  }

  /** Writes files for each value of the {@code keys}, which stay out of the files and the paths. */
  List<Written> split(String query, List<String> keys, Path folder, String option) {
    return copy(
        query,
        folder,
        rowGroupRows(),
        ", PARTITION_BY (%s), HIVE_FILE_PATTERN false, FILENAME_PATTERN '{uuid}', %s"
            .formatted(Sql.names(keys), option));
  }

  private List<Written> copy(String query, Path target, long groupRows, String options) {
    return session.list(
        "COPY (%s) TO %s (FORMAT parquet, RETURN_STATS, ROW_GROUP_SIZE %s, FIELD_IDS {%s}, COMPRESSION %s%s%s)"
            .formatted(
                query,
                Sql.text(target.toString()),
                groupRows,
                fieldIds(fields),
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
  int rowGroupRows() {
    return Math.clamp(CELLS_A_ROW_GROUP / fields.size() / VECTOR, 4, 60) * VECTOR;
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
}
