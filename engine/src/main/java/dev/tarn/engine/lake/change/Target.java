package dev.tarn.engine.lake.change;

import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.table.RowFilter;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.TableMetadata;

/**
 * The data files of a branch that a change can touch, as the change found them. To tell whether it
 * still holds after another writer's commit, they are found again and compared. That needs no
 * history, so it is also right after a rollback or an expiry.
 */
final class Target {
  static final String FILE = Sql.name(Scanner.FILE);
  static final String POSITION = Sql.name(Scanner.POSITION);

  /** A row's lineage id; NULL if it has none yet, or the table keeps none. */
  static final String ROW_ID = Sql.name("tarn:row id");

  private static final String AGAIN = "Run again to change the table as it is now.";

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
    this.files = find(state);
  }

  /** The head of a branch, in the columns of {@code metadata}. */
  static TableState head(Draft draft, TableMetadata metadata, String branch) {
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

  List<PlannedFile> files() {
    return files;
  }

  boolean keepsLineage() {
    return state.metadata().formatVersion() >= 3;
  }

  /** The live rows, with {@link #FILE}, {@link #POSITION} and {@link #ROW_ID}. */
  String rows() {
    return "SELECT *, CAST(%s AS BIGINT) AS %s FROM (%s)"
        .formatted(
            keepsLineage() ? MetadataColumns.ROW_ID.name() : "NULL",
            ROW_ID,
            scanner.locatedSql(state, files));
  }

  /**
   * Throws a conflict unless the change would touch the same rows in {@code draft}.
   *
   * @param touched the files that it removes rows from
   * @param refusesNewRows whether rows that it has not seen could have changed what it does
   */
  void requireUnchanged(Draft draft, Collection<PlannedFile> touched, boolean refusesNewRows) {
    TableState now = head(draft, draft.metadata(), branch);
    if (now.snapshot().equals(state.snapshot())) {
      return;
    }
    List<PlannedFile> found = find(now);
    String by =
        Draft.head(draft.latest(), branch)
            .map(snapshot -> " (it is now at snapshot " + snapshot.snapshotId() + ")")
            .orElse("");
    if (!contents(found).containsAll(contents(touched))) {
      throw draft.conflict("changed a file that this change removes rows from" + by, AGAIN);
    }
    // A rollback can bring rows back without adding a file.
    Map<String, Long> seen = new HashMap<>();
    files.forEach(file -> seen.put(file.data().location(), deletes(file)));
    if (refusesNewRows
        && found.stream()
            .anyMatch(
                file ->
                    deletes(file) < seen.getOrDefault(file.data().location(), Long.MAX_VALUE))) {
      throw draft.conflict("added rows that this change might apply to" + by, AGAIN);
    }
  }

  private static long deletes(PlannedFile file) {
    return deleteFiles(file).mapToLong(DeleteFile::recordCount).sum();
  }

  private static Stream<DeleteFile> deleteFiles(PlannedFile file) {
    return Stream.concat(file.positionDeletes().stream(), file.equalityDeletes().stream());
  }

  private List<PlannedFile> find(TableState table) {
    return scanner.plan(table, filter).stream().filter(file -> matters.test(file.data())).toList();
  }

  /** What settles the live rows of each file, and their lineage. */
  private Set<List<?>> contents(Collection<PlannedFile> some) {
    Set<List<?>> contents = new HashSet<>();
    for (PlannedFile file : some) {
      DataFile data = file.data();
      contents.add(
          Arrays.asList(
              data.location(),
              data.firstRowId(),
              keepsLineage() ? data.dataSequenceNumber() : null,
              deleteFiles(file)
                  .map(delete -> delete.location() + "#" + delete.contentOffset())
                  .collect(toSet())));
    }
    return contents;
  }
}
