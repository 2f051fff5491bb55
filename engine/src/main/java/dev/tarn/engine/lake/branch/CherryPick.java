package dev.tarn.engine.lake.branch;

import static dev.tarn.engine.table.TableVersion.MAIN;

import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.schema.BranchDefinition;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.problem.TarnException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;

/** Does to a branch what one snapshot did elsewhere. */
final class CherryPick {
  private CherryPick() {}

  static void apply(Draft draft, String branch, Snapshot snapshot, Scanner scanner) {
    // The caller has been told the id of the new snapshot, which a second attempt would change.
    draft.requireUntouched();
    TableMetadata table = draft.metadata();
    Optional<Long> head = Draft.head(draft.table(), branch).map(Snapshot::snapshotId);
    List<Long> origins = Replay.origins(table, snapshot);
    for (long id : new Ancestry(table).reach(head.stream().toList())) {
      Snapshot held = table.snapshot(id);
      if (held != null && !Collections.disjoint(origins, Replay.origins(table, held))) {
        throw TarnException.invalid(
            "Snapshot %s was already picked, merged or committed on %s of %s."
                .formatted(snapshot.snapshotId(), branch, draft.name()));
      }
    }
    TableMetadata own = BranchDefinition.at(table, snapshot);
    if (head.equals(Optional.ofNullable(snapshot.parentId()))) {
      draft.move(branch, snapshot);
      return;
    }
    Map<String, String> summary = Manifests.summary(snapshot);
    boolean isStaged = summary.containsKey(SnapshotSummary.STAGED_WAP_ID_PROP);
    boolean replacesPartitions =
        Boolean.parseBoolean(summary.get(SnapshotSummary.REPLACE_PARTITIONS_PROP));
    if (branch.equals(MAIN)
        && own.schema().sameSchema(table.schema())
        && (Replay.isAppend(snapshot) ? isStaged : replacesPartitions)) {
      draft.update(iceberg -> iceberg.manageSnapshots().cherrypick(snapshot.snapshotId()).commit());
      return;
    }
    TableMetadata definition =
        draft.isOn(branch)
            ? BranchDefinition.merge(Optional.of(table), own, draft.metadata(branch))
            : own;
    if (!Replay.isAppend(snapshot) || !Replay.fits(own.schema(), definition.schema())) {
      throw TarnException.invalid(
          "Cannot cherry-pick snapshot %s of %s, since %s. Merge its branch instead."
              .formatted(
                  snapshot.snapshotId(),
                  draft.name(),
                  Replay.isAppend(snapshot)
                      ? branch + " has other columns of the same names"
                      : "it is no append"));
    }
    Replay.commit(draft, branch, definition, snapshot, Map.of(), scanner);
  }
}
