package dev.tarn.engine.lake.scan;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableCommits;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.DataOperations;

/** The places of rows in files, one file after another. */
public final class FilePlaces implements TableCommits.Places {
  private static final String POSITION = Sql.name(Scanner.POSITION);

  private final TableState table;
  private final List<PlannedFile> files;
  private final Scanner scanner;

  /** The first place of each file, and then the extent. */
  private final long[] starts;

  private FilePlaces(TableState table, List<PlannedFile> files, Scanner scanner) {
    this.table = table;
    this.files = files.stream().filter(file -> file.data().recordCount() > 0).toList();
    this.scanner = scanner;
    this.starts = new long[this.files.size() + 1];
    for (int i = 0; i < this.files.size(); i++) {
      starts[i + 1] = starts[i] + this.files.get(i).data().recordCount();
    }
  }

  /** All the rows of a state. */
  public static FilePlaces all(TableState table, Scanner scanner) {
    return new FilePlaces(table, scanner.plan(table, RowFilter.ANY), scanner);
  }

  /** The rows that a state's snapshot added, if it is an append that says which those are. */
  public static Optional<TableCommits.Places> appended(TableState table, Scanner scanner) {
    return table
        .snapshot()
        .filter(last -> DataOperations.APPEND.equals(last.operation()) && last.sequenceNumber() > 0)
        .map(
            _ ->
                new FilePlaces(table, table.appended(RowFilter.ANY, scanner.manifests()), scanner));
  }

  @Override
  public long extent() {
    return starts[files.size()];
  }

  @Override
  public boolean isDense() {
    return files.stream()
        .allMatch(file -> file.positionDeletes().isEmpty() && file.equalityDeletes().isEmpty());
  }

  @Override
  public FilePlaces then(TableCommits.Places others) {
    return new FilePlaces(
        table,
        Stream.concat(files.stream(), ((FilePlaces) others).files.stream()).toList(),
        scanner);
  }

  /** A file that is cut is read on its own, so that DuckDB can skip its other row groups. */
  @Override
  public String slice(long from, long to, String place) {
    if (from == to) {
      return piece(0, 0, 0, place);
    }
    StringJoiner pieces = new StringJoiner(" UNION ALL ");
    for (int file = holding(from); starts[file] < to; ) {
      boolean isCut = starts[file] < from || starts[file + 1] > to;
      int end = isCut ? file + 1 : holding(to);
      pieces.add(
          piece(file, end, from, place)
              + (isCut
                  ? " WHERE %1$s >= %2$d AND %1$s < %3$d"
                      .formatted(POSITION, from - starts[file], to - starts[file])
                  : ""));
      file = end;
    }
    return pieces.toString();
  }

  private String piece(int first, int end, long from, String place) {
    return "SELECT %s, %s + %s AS %s FROM (%s)"
        .formatted(
            Sql.names(Column.names(TypeMapping.columns(table.schema().asStruct()))),
            FileQuery.byFile(
                IntStream.range(first, end).mapToObj(i -> Long.toString(starts[i] - from)).toList(),
                Sql.name(Scanner.FILE)),
            POSITION,
            place,
            scanner.locatedSql(table, files.subList(first, end)));
  }

  private int holding(long place) {
    int found = Arrays.binarySearch(starts, place);
    return found >= 0 ? found : -found - 2;
  }
}
