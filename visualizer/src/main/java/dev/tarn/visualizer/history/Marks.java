package dev.tarn.visualizer.history;

import static dev.tarn.engine.table.TableVersion.MAIN;

import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads the marks that merges, cherry-picks, audits and transactions leave in a lake. */
final class Marks {
  /** Main, then the other branches, then tags. */
  static final Comparator<TableInfo.Ref> BY_RANK =
      Comparator.comparing((TableInfo.Ref ref) -> !ref.name().equals(MAIN))
          .thenComparing(ref -> !ref.isBranch())
          .thenComparing(TableInfo.Ref::name);

  private final Set<String> failed;

  Marks(List<AuditReport> reports) {
    failed =
        reports.stream()
            .filter(report -> report.state() == AuditReport.State.FAILED)
            .map(AuditReport::branch)
            .collect(Collectors.toSet());
  }

  static Optional<Commit.Source> source(SnapshotInfo snapshot) {
    return id(snapshot, SnapshotInfo.MERGED_FROM)
        .map(id -> new Commit.Source(id, Link.Kind.MERGE))
        .or(
            () ->
                id(snapshot, SnapshotInfo.PICKED_FROM)
                    .map(id -> new Commit.Source(id, Link.Kind.CHERRY_PICK)));
  }

  static Optional<String> sourceBranch(SnapshotInfo snapshot) {
    return Optional.ofNullable(snapshot.summary().get(SnapshotInfo.MERGED_BRANCH));
  }

  /** The same for all the snapshots that were committed together. */
  static String transaction(SnapshotInfo snapshot) {
    return snapshot.summary().getOrDefault(SnapshotInfo.COMMIT, Long.toString(snapshot.id()));
  }

  /** The staging branch that a run wrote a snapshot on. */
  static Optional<String> stagedOn(SnapshotInfo snapshot) {
    return Optional.ofNullable(snapshot.summary().get(AuditReport.STAGED_ON));
  }

  /** Whether a snapshot is the first of a staging branch, whose audit judged nothing before it. */
  static boolean startsStaging(SnapshotInfo snapshot, SnapshotInfo parent, String branch) {
    return stagedOn(snapshot).equals(Optional.of(branch))
        && !stagedOn(parent).equals(Optional.of(branch));
  }

  /** How a snapshot's changes came to where they are, if they were first made on another branch. */
  static Optional<String> deed(SnapshotInfo snapshot, Standing standing) {
    Optional<String> branch = sourceBranch(snapshot);
    boolean isLive =
        standing == Standing.MAIN
            || standing == Standing.BRANCH
            || standing == Standing.TAGGED
            || standing == Standing.ROLLED_BACK;
    if (snapshot.summary().containsKey("published-wap-id")
        || branch.filter(AuditReport::isStagingBranch).isPresent()
        || (isLive && stagedOn(snapshot).isPresent() && source(snapshot).isEmpty())) {
      return Optional.of("Published");
    }
    if (!isLive && stagedOn(snapshot).isPresent() && source(snapshot).isEmpty()) {
      return Optional.of("Staged");
    }
    return branch
        .map(name -> "Merged " + name)
        .or(() -> source(snapshot).map(_ -> "Cherry-picked"));
  }

  /** That of the commits which only this branch has. */
  Standing standing(String branch) {
    if (failed.contains(branch)) {
      return Standing.FAILED;
    }
    return AuditReport.isStagingBranch(branch) ? Standing.STAGED : Standing.BRANCH;
  }

  /** That of a commit to which nothing leads. Other engines stage one so, and mark it. */
  static Standing standingAlone(SnapshotInfo snapshot) {
    if (snapshot.summary().containsKey("wap.id")) {
      return Standing.STAGED;
    }
    return stagedOn(snapshot).isPresent() ? Standing.DISCARDED : Standing.ABANDONED;
  }

  private static Optional<Long> id(SnapshotInfo snapshot, String key) {
    try {
      return Optional.ofNullable(snapshot.summary().get(key)).map(Long::valueOf);
    } catch (NumberFormatException _) {
      return Optional.empty();
    }
  }
}
