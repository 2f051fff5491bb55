package dev.tarn.engine.run;

import dev.tarn.engine.flow.LakeReader;
import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableCommits;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A lake as feeds see it: anew at each call. */
record LiveLake(Lake lake) implements LakeReader {
  @Override
  public Optional<TableCommits> pin(TableName table) {
    LakeView view = lake.view();
    return view.has(table) ? Optional.of(view.commits(table)) : Optional.empty();
  }

  /** The snapshots that lead to the head of a view's branch, oldest first. */
  static List<SnapshotInfo> line(LakeView view, TableName table) {
    Optional<TableInfo> info = view.describe(table);
    OptionalLong head =
        !view.has(table) ? OptionalLong.empty() : view.scan(table, TableVersion.CURRENT).snapshot();
    return head.isEmpty() ? List.of() : info.orElseThrow().line(head);
  }
}
