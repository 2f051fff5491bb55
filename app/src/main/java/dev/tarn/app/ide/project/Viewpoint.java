package dev.tarn.app.ide.project;

import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableVersion;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Where one stands in a table's history. Everything in it is of one moment of the lake.
 *
 * @param branch the branch or tag that is checked out
 * @param line the slider's stops: a snapshot and its retained ancestors, oldest first. It ends at
 *     the head of {@code branch}, unless a snapshot off that branch was chosen.
 * @param index the chosen snapshot's place in {@code line}; -1 if that is empty
 * @param compared the snapshot to compare the chosen one with, in place of its parent
 */
public record Viewpoint(
    LakeView lake,
    TableInfo info,
    String branch,
    List<SnapshotInfo> line,
    int index,
    Optional<SnapshotInfo> compared) {

  /** At the head of a branch, or of main if the table has no such branch. */
  static Viewpoint atHead(LakeView lake, TableInfo info, String wanted) {
    String branch = info.head(wanted).isPresent() ? wanted : TableVersion.MAIN;
    List<SnapshotInfo> line = info.line(info.head(branch));
    return new Viewpoint(lake, info, branch, line, line.size() - 1, Optional.empty());
  }

  /** Empty while the branch has no snapshot. */
  public Optional<SnapshotInfo> chosen() {
    return index < 0 ? Optional.empty() : Optional.of(line.get(index));
  }

  /** The snapshot that the chosen one's changes are counted from, if it is retained. */
  public Optional<SnapshotInfo> base() {
    return compared.or(() -> index < 1 ? Optional.empty() : Optional.of(line.get(index - 1)));
  }

  public boolean isAtHead() {
    return chosen().stream().mapToLong(SnapshotInfo::id).findFirst().equals(info.head(branch));
  }

  /** What to read. A branch's head has the columns that were altered since its last commit. */
  public TableVersion version() {
    return new TableVersion.Named(isAtHead() ? branch : Long.toString(line.get(index).id()));
  }

  /** So many stops further along the line, if it goes that far. */
  public Optional<Viewpoint> stepped(int stops) {
    return Optional.of(index + stops)
        .filter(place -> place >= 0 && place < line.size())
        .map(place -> new Viewpoint(lake, info, branch, line, place, compared));
  }

  /** At the last stop of the line. */
  public Viewpoint atEnd() {
    return new Viewpoint(lake, info, branch, line, line.size() - 1, Optional.empty());
  }

  /** The place of a snapshot in the line, or -1. */
  public int indexOf(long snapshot) {
    return IntStream.range(0, line.size())
        .filter(place -> line.get(place).id() == snapshot)
        .findFirst()
        .orElse(-1);
  }

  /** At a snapshot, on this line if it can be; empty if the table does not have it. */
  Optional<Viewpoint> at(long snapshot) {
    return on(line, snapshot)
        .or(() -> on(info.line(info.head(branch)), snapshot))
        .or(() -> on(info.line(OptionalLong.of(tipOver(snapshot))), snapshot));
  }

  /** On the same side line as {@code other}, if that was on one and the table still has it. */
  Viewpoint alongside(Viewpoint other) {
    return other.atEnd().isAtHead() ? this : at(other.line.getLast().id()).orElse(this);
  }

  Viewpoint comparedWith(Optional<Long> snapshot) {
    return new Viewpoint(
        lake,
        info,
        branch,
        line,
        index,
        snapshot.flatMap(id -> info.snapshots().stream().filter(one -> one.id() == id).findAny()));
  }

  private Optional<Viewpoint> on(List<SnapshotInfo> other, long snapshot) {
    int place = new Viewpoint(lake, info, branch, other, -1, compared).indexOf(snapshot);
    return place < 0
        ? Optional.empty()
        : Optional.of(new Viewpoint(lake, info, branch, other, place, compared));
  }

  /** The newest of a snapshot and its descendants. */
  private long tipOver(long snapshot) {
    Set<Long> family = new HashSet<>(Set.of(snapshot));
    long tip = snapshot;
    for (SnapshotInfo other : info.snapshots()) {
      if (other.parent().stream().anyMatch(family::contains)) {
        family.add(other.id());
        tip = other.id();
      }
    }
    return tip;
  }
}
