package dev.tarn.engine.lake.change;

import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.table.RowFilter;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.TableMetadata;

/** The data files of a branch that a change can touch, as the change found them. */
public final class Target {
  static final String FILE = Sql.name(Scanner.FILE);
  static final String POSITION = Sql.name(Scanner.POSITION);

  /** A row's lineage id; NULL if it has none yet, or the table keeps none. */
  static final String ROW_ID = Sql.name("tarn:row id");

  private final Scanner scanner;
  private final String branch;
  private final RowFilter filter;
  private final Predicate<DataFile> matters;
  private final TableState state;
  private final List<PlannedFile> files;

  /** Finds the files of a table that {@code filter} does not rule out and that matter. */
  Target(
      Scanner scanner,
      TableState state,
      String branch,
      RowFilter filter,
      Predicate<DataFile> matters) {
    this.scanner = scanner;
    this.state = state;
    this.branch = branch;
    this.filter = filter;
    this.matters = matters;
    this.files =
        scanner.plan(state, filter).stream().filter(file -> matters.test(file.data())).toList();
  }

  /** The head of a branch, in the columns of {@code metadata}. */
  public static TableState head(Draft draft, TableMetadata metadata, String branch) {
    return new TableState(
        draft.name(),
        metadata,
        draft.io(),
        metadata.schema(),
        Optional.ofNullable(metadata.ref(branch)).map(ref -> metadata.snapshot(ref.snapshotId())),
        List.of());
  }

  TableState state() {
    return state;
  }

  String branch() {
    return branch;
  }

  List<PlannedFile> files() {
    return files;
  }

  boolean keepsLineage() {
    return state.metadata().formatVersion() >= 3;
  }

  /** The live rows, with {@link #FILE}, {@link #POSITION} and {@link #ROW_ID}. */
  String rows() {
    return rowsOf(files);
  }

  /** As {@link #rows()}, of some files. {@link #FILE} is an index into {@code numbers}. */
  String rows(List<Integer> numbers) {
    return rowsOf(numbers.stream().map(files::get).toList());
  }

  private String rowsOf(List<PlannedFile> some) {
    return "SELECT *, CAST(%s AS BIGINT) AS %s FROM (%s)"
        .formatted(
            keepsLineage() ? MetadataColumns.ROW_ID.name() : "NULL",
            ROW_ID,
            scanner.locatedSql(state, some));
  }

  /** What the change would find in {@code draft}; empty if the branch has not moved. */
  Optional<Target> movedIn(Draft draft, TableMetadata definition) {
    TableState now = head(draft, definition, branch);
    return now.snapshot().equals(state.snapshot())
        ? Optional.empty()
        : Optional.of(new Target(scanner, now, branch, filter, matters));
  }

  /** For each file, its number in {@code other} if it has the same live rows there, or else -1. */
  List<Integer> numbersIn(Target other) {
    // A table can have one file twice.
    Map<List<?>, Deque<Integer>> numbers = new HashMap<>();
    for (int i = 0; i < other.files.size(); i++) {
      numbers.computeIfAbsent(other.contents(other.files.get(i)), _ -> new ArrayDeque<>(1)).add(i);
    }
    List<Integer> found = new ArrayList<>();
    for (PlannedFile file : files) {
      Deque<Integer> same = numbers.get(contents(file));
      found.add(same == null || same.isEmpty() ? -1 : same.remove());
    }
    return found;
  }

  /** Whether some files and their deletes are still on the disk. */
  boolean isReadable(List<Integer> numbers) {
    return numbers.stream()
        .map(files::get)
        .<ContentFile<?>>flatMap(file -> Stream.concat(Stream.of(file.data()), deleteFiles(file)))
        .allMatch(file -> Files.exists(state.io().real(file.location())));
  }

  private static Stream<DeleteFile> deleteFiles(PlannedFile file) {
    return Stream.concat(file.positionDeletes().stream(), file.equalityDeletes().stream());
  }

  /** What settles the live rows of a file, and their lineage. */
  private List<?> contents(PlannedFile file) {
    DataFile data = file.data();
    return Arrays.asList(
        data.location(),
        data.firstRowId(),
        keepsLineage() ? data.dataSequenceNumber() : null,
        deleteFiles(file)
            .map(delete -> delete.location() + "#" + delete.contentOffset())
            .collect(toSet()));
  }
}
