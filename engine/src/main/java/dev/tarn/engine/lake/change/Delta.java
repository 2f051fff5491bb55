package dev.tarn.engine.lake.change;

import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.write.CopiedImports;
import dev.tarn.engine.lake.write.Draft;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.ContentFileUtil;
import org.apache.iceberg.util.DataFileSet;
import org.apache.iceberg.util.DeleteFileSet;

/** The files that one change adds to a table and takes from it. */
final class Delta {
  private final List<DataFile> added = new ArrayList<>();
  private final List<DeleteFile> addedDeletes = new ArrayList<>();
  private final DataFileSet removed = DataFileSet.create();
  private final DeleteFileSet removedDeletes = DeleteFileSet.create();
  private final List<DataFile> copied = new ArrayList<>();
  private final List<PlannedFile> touched = new ArrayList<>();

  void add(List<DataFile> files) {
    added.addAll(files);
  }

  void addDeletes(List<DeleteFile> files) {
    addedDeletes.addAll(files);
  }

  /** Notes a file that loses rows. */
  void touch(PlannedFile file) {
    touched.add(file);
  }

  /** Notes a file whose other rows are written anew. */
  void copy(PlannedFile file) {
    copied.add(file.data());
  }

  /** Takes a data file out of the table, with its own deletes. */
  void drop(PlannedFile file) {
    removed.add(file.data());
    dropDeletes(file);
  }

  /** Takes out the deletes that are for this file alone. */
  void dropDeletes(PlannedFile file) {
    file.positionDeletes().stream()
        .filter(ContentFileUtil::isFileScoped)
        .forEach(removedDeletes::add);
  }

  List<PlannedFile> touched() {
    return touched;
  }

  /** The paths of the files that it adds. */
  Set<String> written() {
    Set<String> paths = new HashSet<>();
    added.forEach(file -> paths.add(file.location()));
    addedDeletes.forEach(file -> paths.add(file.location()));
    return paths;
  }

  int addedFiles() {
    return added.size();
  }

  /** Makes a snapshot and returns its id. The caller has checked for conflicts. */
  long commit(Draft draft, String branch, TableMetadata definition, Map<String, String> summary) {
    return draft
        .commit(
            branch,
            CopiedImports.noting(definition, draft.io(), copied),
            table -> {
              SnapshotUpdate<?> update =
                  addedDeletes.isEmpty() ? overwrite(table) : rowDelta(table, branch);
              summary.forEach(update::set);
              return update;
            })
        .snapshotId();
  }

  private OverwriteFiles overwrite(Table table) {
    OverwriteFiles overwrite = table.newOverwrite().deleteFiles(removed, removedDeletes);
    added.forEach(overwrite::addFile);
    return overwrite;
  }

  private RowDelta rowDelta(Table table, String branch) {
    RowDelta delta = table.newRowDelta();
    // From any earlier snapshot, Iceberg would take the vectors that are replaced for conflicts.
    Optional.ofNullable(table.snapshot(branch))
        .ifPresent(head -> delta.validateFromSnapshot(head.snapshotId()));
    added.forEach(delta::addRows);
    addedDeletes.forEach(delta::addDeletes);
    removed.forEach(delta::removeRows);
    removedDeletes.forEach(delta::removeDeletes);
    return delta;
  }
}
