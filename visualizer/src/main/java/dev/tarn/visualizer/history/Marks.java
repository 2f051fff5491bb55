package dev.tarn.visualizer.history;

import static dev.tarn.engine.table.TableVersion.MAIN;

import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import java.util.Comparator;
import java.util.Optional;

/** Reads the marks that merges, cherry-picks, audits and transactions leave in a table. */
final class Marks {
  /** Main, then the other branches, then tags. */
  static final Comparator<TableInfo.Ref> BY_RANK =
      Comparator.comparing((TableInfo.Ref ref) -> !ref.name().equals(MAIN))
          .thenComparing(ref -> !ref.isBranch())
          .thenComparing(TableInfo.Ref::name);

  private Marks() {}

  static Optional<Commit.Source> source(SnapshotInfo snapshot) {
    return id(snapshot, "source-snapshot-id")
        .map(id -> new Commit.Source(id, Link.Kind.CHERRY_PICK));
  }

  static Optional<String> sourceBranch(SnapshotInfo snapshot) {
    return Optional.empty();
  }

  /** How a snapshot's changes came to its branch, if they were first made on another. */
  static Optional<String> deed(SnapshotInfo snapshot) {
    if (snapshot.summary().containsKey("published-wap-id")) {
      return Optional.of("Published");
    }
    return source(snapshot).map(_ -> "Cherry-picked");
  }

  static boolean isStaging(String branch) {
    return false;
  }

  /** That of the commits which only this branch has. */
  static Standing standing(TableInfo table, TableInfo.Ref branch) {
    return Standing.BRANCH;
  }

  /** Other engines stage a snapshot on no branch, and mark it so. */
  static boolean awaitsPublishing(SnapshotInfo snapshot) {
    return snapshot.summary().containsKey("wap.id");
  }

  /** The same for all the snapshots that were committed together. */
  static String transaction(SnapshotInfo snapshot) {
    return snapshot.summary().getOrDefault(SnapshotInfo.RUN, Long.toString(snapshot.id()));
  }

  private static Optional<Long> id(SnapshotInfo snapshot, String key) {
    try {
      return Optional.ofNullable(snapshot.summary().get(key)).map(Long::valueOf);
    } catch (NumberFormatException _) {
      return Optional.empty();
    }
  }
}
