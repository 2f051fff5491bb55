package dev.tarn.engine.table;

import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.data.Column;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;

/**
 * A table as its current metadata describes it.
 *
 * @param partitioning the current partition fields, spelt as in {@link TableWrite}
 * @param snapshots every retained snapshot, oldest first
 * @param log where main has been, oldest first
 */
public record TableInfo(
    TableName name,
    int formatVersion,
    List<Column> columns,
    List<String> partitioning,
    Map<String, String> properties,
    List<SnapshotInfo> snapshots,
    OptionalLong currentSnapshot,
    List<Ref> refs,
    List<Move> log) {

  /** A time at which main came to point at a snapshot. */
  public record Move(Instant time, long snapshot) {}

  /** A branch or a tag. */
  public record Ref(String name, boolean isBranch, long snapshot) {}

  /** The snapshot that a branch or tag points at. */
  public OptionalLong head(String ref) {
    return refs.stream().filter(one -> one.name().equals(ref)).mapToLong(Ref::snapshot).findFirst();
  }

  /** The current snapshot and its retained ancestors, newest first. */
  public List<SnapshotInfo> ancestry() {
    return line(currentSnapshot).reversed();
  }

  /** A snapshot and its retained ancestors, oldest first. */
  public List<SnapshotInfo> line(OptionalLong last) {
    Map<Long, SnapshotInfo> byId = new HashMap<>();
    snapshots.forEach(snapshot -> byId.put(snapshot.id(), snapshot));
    List<SnapshotInfo> ancestry = new ArrayList<>();
    for (OptionalLong id = last; id.isPresent(); ) {
      SnapshotInfo snapshot = byId.get(id.getAsLong());
      if (snapshot == null) {
        break;
      }
      ancestry.add(snapshot);
      id = snapshot.parent();
    }
    return List.copyOf(ancestry.reversed());
  }

  /**
   * The table with only the current snapshot's {@link #ancestry}, and the refs that point there.
   */
  public TableInfo alone() {
    List<SnapshotInfo> line = ancestry().reversed();
    Set<Long> ids = line.stream().map(SnapshotInfo::id).collect(toSet());
    return new TableInfo(
        name,
        formatVersion,
        columns,
        partitioning,
        properties,
        line,
        currentSnapshot,
        refs.stream().filter(ref -> ids.contains(ref.snapshot())).toList(),
        List.of());
  }
}
