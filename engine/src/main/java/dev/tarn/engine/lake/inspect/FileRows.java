package dev.tarn.engine.lake.inspect;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.io.ParquetFooter;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.scan.FileQuery;
import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.RowFilter;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.DeleteFile;

/** Queries for what single files hold. */
final class FileRows {
  private FileRows() {}

  /** A Parquet file's rows under its own column names, whatever deletes there are. */
  static String stored(TableIO io, FileEntry file) {
    if (file.path().endsWith(".avro") || file.path().endsWith(".orc")) {
      throw TarnException.invalid(
          "Tarn reads only Parquet files, and " + FileEntry.nameOf(file.path()) + " is not one.");
    }
    // Some writers record wrong sizes, so only the footer says whether a file is whole.
    Path path = io.real(file.path());
    ParquetFooter.read(path);
    return "SELECT * FROM " + FileQuery.read(List.of(path), "");
  }

  /** The rows that one delete file takes from data files, each after its file and position. */
  static String hidden(TableState state, FileEntry delete, Scanner scanner) {
    List<PlannedFile> touched =
        scanner.plan(state, RowFilter.ANY).stream()
            .map(
                file ->
                    new PlannedFile(
                        file.data(),
                        only(file.positionDeletes(), delete),
                        only(file.equalityDeletes(), delete)))
            .filter(file -> !file.positionDeletes().isEmpty() || !file.equalityDeletes().isEmpty())
            .toList();
    List<PlannedFile> whole =
        touched.stream().map(file -> new PlannedFile(file.data(), List.of(), List.of())).toList();
    List<String> names =
        touched.stream().map(file -> Sql.text(FileEntry.nameOf(file.data().location()))).toList();
    String place = Sql.names(List.of(Scanner.FILE, Scanner.POSITION));
    return """
    SELECT %s AS _pos, %s, CAST([%s] AS VARCHAR[])[%s + 1] AS _file
    FROM (%s) ANTI JOIN (%s) USING (%s) ORDER BY %s\
    """
        .formatted(
            Sql.name(Scanner.POSITION),
            Sql.names(state.schema().columns().stream().map(column -> column.name()).toList()),
            String.join(", ", names),
            Sql.name(Scanner.FILE),
            scanner.locatedSql(state, whole),
            scanner.locatedSql(state, touched),
            place,
            place);
  }

  private static List<DeleteFile> only(List<DeleteFile> deletes, FileEntry wanted) {
    return deletes.stream()
        .filter(delete -> delete.location().equals(wanted.path()))
        .filter(delete -> Objects.requireNonNullElse(delete.contentOffset(), 0L) == wanted.offset())
        .toList();
  }
}
