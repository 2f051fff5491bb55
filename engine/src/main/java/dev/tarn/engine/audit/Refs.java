package dev.tarn.engine.audit;

import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.util.List;
import java.util.OptionalLong;

/** Looks up branches of tables that need not exist. */
final class Refs {
  private Refs() {}

  static OptionalLong head(LakeView view, TableName table, String branch) {
    return view.describe(table).map(info -> info.head(branch)).orElse(OptionalLong.empty());
  }

  /** The head of the view's own branch. */
  static OptionalLong current(LakeView view, TableName table) {
    return view.has(table)
        ? view.scan(table, TableVersion.CURRENT).snapshot()
        : OptionalLong.empty();
  }

  /** A snapshot and its retained ancestors, newest first. */
  static List<SnapshotInfo> line(LakeView view, TableName table, OptionalLong head) {
    return view.describe(table).map(info -> info.line(head).reversed()).orElse(List.of());
  }

  static TableVersion version(long snapshot) {
    return new TableVersion.Named(Long.toString(snapshot));
  }
}
