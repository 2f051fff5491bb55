package dev.tarn.engine.flow;

import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Optional;

/** The lake as it is at each call, for the feeds that follow its tables. */
public interface LakeReader {
  Optional<TableInfo> describe(TableName table);

  /** The snapshots that lead to the head of the run's branch, oldest first. */
  List<SnapshotInfo> line(TableName table);

  /** A query for a snapshot's rows that holds at least those that pass a filter. */
  String rows(TableName table, long snapshot, RowFilter filter);

  /**
   * A query for the rows that differ between two snapshots, as {@code table_changes} gives them.
   */
  String changes(TableName table, long from, long to);
}
