package dev.tarn.engine.lake.branch;

import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.Edit;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.TableVersion;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * Moves a table's branches and tags.
 *
 * @param current the branch that is meant where the change names none
 */
public record RefEdit(RefChange change, String current, Scanner scanner) implements Edit {
  @Override
  public void applyTo(Draft draft) {
    switch (change) {
      case RefChange.RollBack(long snapshot) -> rollBack(draft, snapshot);
      case RefChange.RollBackTo(Instant time) -> setCurrent(draft, ancestorAt(draft, time));
      case RefChange.SetCurrent(String version) -> setCurrent(draft, snapshot(draft, version));
      case RefChange.CherryPick(long snapshot) ->
          CherryPick.apply(draft, current, snapshot(draft, Long.toString(snapshot)), scanner);
      case RefChange.FastForward(String branch, String to) -> fastForward(draft, branch, to);
      case RefChange.Put put -> put(draft, put);

      case RefChange.Drop(String name) -> {
        if (name.equals(TableVersion.MAIN)) {
          throw TarnException.invalid("The branch main cannot be dropped.");
        }
        draft.requireUnmoved(name, "dropping that");
        draft.set(TableMetadata.buildFrom(draft.metadata()).removeRef(name).build());
        if (!draft.isOn(TableVersion.MAIN) && draft.metadata().refs().isEmpty()) {
          draft.point(Optional.empty());
        }
      }
    }
  }

  private void rollBack(Draft draft, long id) {
    Snapshot snapshot = snapshot(draft, Long.toString(id));
    if (!ancestry(draft).contains(snapshot)) {
      throw TarnException.invalid(
          "Snapshot %s is not an ancestor of the current one of %s. set_current_snapshot can go to any."
              .formatted(id, draft.name()));
    }
    setCurrent(draft, snapshot);
  }

  private Snapshot ancestorAt(Draft draft, Instant time) {
    return ancestry(draft).stream()
        .filter(snapshot -> !Instant.ofEpochMilli(snapshot.timestampMillis()).isAfter(time))
        .findFirst()
        .orElseThrow(
            () ->
                TarnException.invalid(
                    "The current snapshot of %s has no ancestor as old as %s."
                        .formatted(draft.name(), time)));
  }

  private void setCurrent(Draft draft, Snapshot snapshot) {
    draft.requireUnmoved(current, "going to another snapshot");
    draft.move(current, snapshot);
  }

  private static void fastForward(Draft draft, String branch, String to) {
    Snapshot target = snapshot(draft, to);
    if (draft.hasMoved(to)) {
      throw draft.conflict("moved its " + to, "Look at that before you run again.");
    }
    Optional<Snapshot> head = Draft.head(draft.table(), branch);
    if (head.isPresent()) {
      draft.requireBranch(branch);
      if (!SnapshotUtil.isAncestorOf(
          target.snapshotId(), head.get().snapshotId(), draft.metadata()::snapshot)) {
        throw TarnException.invalid(
            "Cannot fast-forward: %s of %s has commits that %s lacks. `tarn merge` can bring its changes over."
                .formatted(branch, draft.name(), to));
      }
    }
    draft.move(branch, target);
  }

  private void put(Draft draft, RefChange.Put put) {
    String name = put.name();
    draft.requireUnmoved(name, "setting that anew");
    Snapshot snapshot =
        put.snapshot().isPresent()
            ? snapshot(draft, Long.toString(put.snapshot().getAsLong()))
            : start(draft, put);
    SnapshotRef old = draft.metadata().ref(name);
    SnapshotRef.Builder ref =
        old != null
            ? SnapshotRef.builderFrom(old, snapshot.snapshotId())
            : put.isBranch()
                ? SnapshotRef.branchBuilder(snapshot.snapshotId())
                : SnapshotRef.tagBuilder(snapshot.snapshotId());
    put.retention().refAge().ifPresent(age -> ref.maxRefAgeMs(age.toMillis()));
    put.retention().snapshots().ifPresent(ref::minSnapshotsToKeep);
    put.retention().snapshotAge().ifPresent(age -> ref.maxSnapshotAgeMs(age.toMillis()));
    if (name.equals(TableVersion.MAIN) && put.isBranch()) {
      draft.move(name, snapshot);
    }
    draft.set(TableMetadata.buildFrom(draft.metadata()).setRef(name, ref.build()).build());
  }

  public static void retain(Draft draft, String name, RefChange.Retention kept) {
    SnapshotRef old = draft.metadata().ref(name);
    if (old == null) {
      throw TarnException.invalid(draft.name() + " has no branch or tag " + name + ".");
    }
    SnapshotRef ref =
        SnapshotRef.builderFrom(old)
            .maxRefAgeMs(kept.refAge().map(Duration::toMillis).orElse(null))
            .minSnapshotsToKeep(kept.snapshots().orElse(null))
            .maxSnapshotAgeMs(kept.snapshotAge().map(Duration::toMillis).orElse(null))
            .build();
    draft.set(TableMetadata.buildFrom(draft.metadata()).setRef(name, ref).build());
  }

  /** The current head. A new branch of a table that has none starts with an empty snapshot. */
  private Snapshot start(Draft draft, RefChange.Put put) {
    if (put.isBranch() && !draft.isOn(put.name())) {
      new Fork(put.name(), true, current).applyTo(draft);
      return snapshot(draft, put.name());
    }
    return snapshot(draft, current);
  }

  static Snapshot snapshot(Draft draft, String idOrRef) {
    return TableState.of(draft.table().orElseThrow(), new TableVersion.Named(idOrRef))
        .snapshot()
        .orElseThrow(
            () ->
                TarnException.invalid(
                    draft.name() + " has no current snapshot. Write to it first."));
  }

  /** The current head and its ancestors, newest first. */
  private List<Snapshot> ancestry(Draft draft) {
    List<Snapshot> ancestry = new ArrayList<>();
    SnapshotUtil.ancestorsOf(snapshot(draft, current).snapshotId(), draft.metadata()::snapshot)
        .forEach(ancestry::add);
    return ancestry;
  }
}
