package dev.tarn.engine.lake.branch;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.TableMerge;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.SnapshotUtil;

/** Says what an operation does, in the present tense. */
final class RefSentences {
  private RefSentences() {}

  static String of(RefOperation.Merge merge, List<TableMerge> tables) {
    String both = merge.source() + " into " + merge.target();
    List<TableMerge> conflicts =
        tables.stream().filter(table -> table.way() == TableMerge.Way.CONFLICT).toList();
    if (!conflicts.isEmpty()) {
      return "Cannot merge %s: both have changed the same rows of %s."
          .formatted(
              both,
              conflicts.stream().map(table -> table.table().toString()).collect(joining(" and ")));
    }
    return switch (tables.size()) {
      case 0 -> "%s has all the changes of %s already.".formatted(merge.target(), merge.source());
      case 1 ->
          "Merges %s: %s %s."
              .formatted(both, tables.getFirst().table(), tables.getFirst().detail());
      default -> "Merges %s, in %s.".formatted(both, Counts.of(tables.size(), "table"));
    };
  }

  /** {@code after} is empty if the change takes the table with it. */
  static String of(
      RefOperation.OnTable operation, TableMetadata before, Optional<TableMetadata> after) {
    TableName table = operation.table();
    return switch (operation.change()) {
      case RefChange.RollBack _, RefChange.RollBackTo _, RefChange.SetCurrent _ ->
          moves(table, operation.branch(), before, after.orElseThrow());
      case RefChange.FastForward forward ->
          moves(table, forward.branch(), before, after.orElseThrow());
      case RefChange.CherryPick(long snapshot) ->
          "Repeats snapshot %s on %s of %s.".formatted(snapshot, operation.branch(), table);
      case RefChange.Put put ->
          before.ref(put.name()) != null
              ? moves(table, put.name(), before, after.orElseThrow())
              : "Creates the %s %s of %s at snapshot %s."
                  .formatted(
                      LakeRef.kind(put.isBranch()),
                      put.name(),
                      table,
                      after.orElseThrow().ref(put.name()).snapshotId());
      case RefChange.Drop(String name) -> {
        SnapshotRef ref = before.ref(name);
        yield ref == null
            ? "%s has no branch or tag %s to delete.".formatted(table, name)
            : "Deletes the %s %s of %s%s."
                .formatted(
                    LakeRef.kind(ref.isBranch()),
                    name,
                    table,
                    after.isEmpty() ? ", and so the table, which is on no other" : "");
      }
    };
  }

  private static String moves(
      TableName table, String ref, TableMetadata before, TableMetadata after) {
    Set<Long> old = line(before, ref);
    Set<Long> now = line(after, ref);
    long lost = old.stream().filter(id -> !now.contains(id)).count();
    long won = now.stream().filter(id -> !old.contains(id)).count();
    long head = after.ref(ref).snapshotId();
    if (lost == 0) {
      return won == 0
          ? "Leaves %s of %s at snapshot %s.".formatted(ref, table, head)
          : "Moves %s of %s forward by %s, to snapshot %s."
              .formatted(ref, table, Counts.of(won, "commit"), head);
    }
    return won == 0
        ? "Takes %s of %s back by %s, to snapshot %s."
            .formatted(ref, table, Counts.of(lost, "commit"), head)
        : "Moves %s of %s to snapshot %s, so that it loses %s and gains %s."
            .formatted(ref, table, head, Counts.of(lost, "commit"), Counts.grouped(won));
  }

  private static Set<Long> line(TableMetadata table, String name) {
    SnapshotRef ref = table.ref(name);
    return ref == null
        ? Set.of()
        : Set.copyOf(SnapshotUtil.ancestorIds(table.snapshot(ref.snapshotId()), table::snapshot));
  }
}
