package dev.tarn.engine.lake.write;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.schema.WritePlan;
import dev.tarn.engine.table.Insertion;
import dev.tarn.engine.table.SnapshotInfo;
import java.util.List;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.expressions.Expressions;

/** Adds rows to a branch, or replaces its rows. */
public final class Inserts {
  private Inserts() {}

  /** Writes a query's rows in the table's own columns, stages them and returns their number. */
  public static long stage(
      PendingTable table, Insertion insertion, List<Column> input, String query) {
    Draft before = table.draft();
    before.requireBranch(insertion.branch());
    WritePlan plan = WritePlan.assigning(table.name(), before.metadata(insertion.branch()), input);
    List<DataFile> files =
        new DataWriter(table.session(), plan, before.io(), table.dataFiles()).write(query);
    table.dataFiles().startSync();
    table.stage(
        draft -> {
          draft.requireSameColumns(insertion.branch());
          if (insertion.overwrites()) {
            draft.requireUnmoved(insertion.branch(), "overwriting");
          }
          commit(draft, draft.metadata(insertion.branch()), insertion, files);
        });
    return files.stream().mapToLong(DataFile::recordCount).sum();
  }

  /** Returns the id of the new snapshot. */
  public static long commit(
      Draft draft, TableMetadata definition, Insertion insertion, List<DataFile> files) {
    return draft
        .commit(
            insertion.branch(),
            definition,
            table -> {
              SnapshotUpdate<?> update;
              if (insertion.overwrites()) {
                OverwriteFiles overwrite =
                    table.newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
                files.forEach(overwrite::addFile);
                update = overwrite.set(SnapshotInfo.ROWS_FROM, "");
              } else {
                AppendFiles append = table.newAppend();
                files.forEach(append::appendFile);
                update = append;
              }
              insertion.summary().forEach(update::set);
              return update;
            })
        .snapshotId();
  }
}
