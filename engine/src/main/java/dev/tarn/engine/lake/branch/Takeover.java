package dev.tarn.engine.lake.branch;

import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.write.DataWriter;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.Inserts;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.table.Insertion;
import dev.tarn.engine.table.RowFilter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * Gives a branch the rows and columns of a source that has replaced some columns, as a fast-forward
 * would have, had the branch not been compacted.
 */
final class Takeover {
  private final PendingTable table;
  private final TableMetadata theirs;
  private final List<DataFile> files;

  /** Copies the rows of {@code source}, whose definition is {@code theirs}. */
  Takeover(PendingTable table, Draft draft, TableMetadata theirs, Snapshot source) {
    this.table = table;
    this.theirs = theirs;
    TableState state =
        new TableState(
            table.name(), theirs, draft.io(), theirs.schema(), Optional.of(source), List.of());
    this.files =
        DataWriter.ofStoredRows(table.session(), theirs, false, draft.io(), table.dataFiles())
            .write(table.scanner().sql(state, RowFilter.ANY));
  }

  /** Whether {@code head} has only been rewritten since the base, and has fields that would go. */
  static boolean isDue(TableMetadata target, Snapshot head, Base base, Schema theirs) {
    if (!(base instanceof Base.At(Optional<Snapshot> start))
        || start.isEmpty()
        || TypeUtil.indexById(theirs.asStruct())
            .keySet()
            .containsAll(TypeUtil.indexById(target.schema().asStruct()).keySet())) {
      return false;
    }
    for (Snapshot snapshot : SnapshotUtil.ancestorsOf(head.snapshotId(), target::snapshot)) {
      if (snapshot.snapshotId() == start.get().snapshotId()) {
        return true;
      }
      if (!DataOperations.REPLACE.equals(snapshot.operation())) {
        break;
      }
    }
    return false;
  }

  /** Makes the snapshot, and returns the number of its rows. */
  long commit(Draft draft, String branch, Map<String, String> summary) {
    Inserts.commit(draft, theirs, new Insertion(table.name(), branch, true, summary), files);
    return files.stream().mapToLong(DataFile::recordCount).sum();
  }

  /** Gives up the files, since the branch has moved. */
  void retire(Draft draft) {
    files.forEach(file -> table.dataFiles().retire(draft.io().real(file.location())));
  }
}
