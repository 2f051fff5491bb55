package dev.tarn.engine.lake.branch;

import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.table.AppendMarks;
import dev.tarn.engine.table.SnapshotInfo;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** Finds what two snapshots of a table have in common. */
final class MergeBases {
  private final TableMetadata table;
  private final Ancestry ancestry;
  private final Set<Long> used = new HashSet<>();
  private final Map<Long, Set<Long>> reaches = new HashMap<>();

  MergeBases(TableMetadata table, Ancestry ancestry) {
    this.table = table;
    this.ancestry = ancestry;
  }

  /** The retained snapshots that the bases found so far rest on. */
  Set<Long> used() {
    return used.stream().filter(id -> table.snapshot(id) != null).collect(toSet());
  }

  /** The base of two heads; empty if too much of their history has expired to tell. */
  Optional<Base> find(long target, long source) {
    return find(reach(target), reach(source));
  }

  /**
   * Whether a glob has given each side an append, of which some files are the same and some not.
   */
  boolean overlapInPart(long target, long source) {
    List<Map<String, String>> ours = globs(reach(target), reach(source));
    return globs(reach(source), reach(target)).stream()
        .anyMatch(
            theirs ->
                ours.stream()
                    .anyMatch(
                        one ->
                            AppendMarks.overlap(one, theirs)
                                && !Objects.equals(
                                    one.get(AppendMarks.PARTS), theirs.get(AppendMarks.PARTS))));
  }

  private List<Map<String, String>> globs(Set<Long> side, Set<Long> other) {
    return originals(side.stream().filter(id -> !other.contains(id)).toList()).stream()
        .map(Manifests::summary)
        .filter(summary -> summary.containsKey(AppendMarks.PARTS))
        .toList();
  }

  private Set<Long> reach(long head) {
    return reaches.computeIfAbsent(head, _ -> ancestry.reach(List.of(head)));
  }

  private Optional<Base> find(Set<Long> target, Set<Long> source) {
    Set<Long> common = target.stream().filter(source::contains).collect(toSet());
    List<Long> ours = target.stream().filter(id -> !common.contains(id)).toList();
    List<Long> theirs = source.stream().filter(id -> !common.contains(id)).toList();
    if (mayHide(ours, theirs)
        || mayHide(theirs, ours)
        || (common.isEmpty() && wasMain(ours) && wasMain(theirs))) {
      return Optional.empty();
    }
    Set<Long> newest = new TreeSet<>(common);
    common.forEach(id -> ancestry.parents(id).forEach(newest::remove));
    return joined(List.copyOf(newest)).flatMap(base -> withShared(base, common, ours, theirs));
  }

  /** Whether a gap in one side's history could hold a link to the other side. */
  private boolean mayHide(List<Long> side, List<Long> other) {
    long oldest = other.stream().mapToLong(id -> sequence(id, 0)).min().orElse(Long.MAX_VALUE);
    Set<Long> gaps = side.stream().filter(id -> !ancestry.isKnown(id)).collect(toSet());
    return side.stream()
        .anyMatch(
            id ->
                !Collections.disjoint(gaps, ancestry.parents(id))
                    && sequence(id, Long.MAX_VALUE) >= oldest);
  }

  private long sequence(long id, long ifExpired) {
    return Optional.ofNullable(table.snapshot(id)).map(Snapshot::sequenceNumber).orElse(ifExpired);
  }

  /** Two such lines without a link mean that the table was replaced, not created twice. */
  private boolean wasMain(List<Long> side) {
    Set<Long> logged = table.snapshotLog().stream().map(HistoryEntry::snapshotId).collect(toSet());
    return side.stream().anyMatch(logged::contains);
  }

  private Optional<Base> joined(List<Long> ids) {
    if (ids.isEmpty()) {
      return Optional.of(new Base.At(Optional.empty()));
    }
    List<Long> others = ids.subList(0, ids.size() - 1);
    return use(ids.getLast())
        .flatMap(
            last ->
                others.isEmpty()
                    ? Optional.of(new Base.At(Optional.of(last)))
                    : joined(others)
                        .flatMap(
                            one ->
                                find(ancestry.reach(others), reach(last.snapshotId()))
                                    .map(base -> new Base.Joined(one, last, base))));
  }

  private Optional<Snapshot> use(long id) {
    used.add(id);
    return Optional.ofNullable(table.snapshot(id));
  }

  /** Adds the changes that both sides have made: by a cherry-pick, or by the same run. */
  private Optional<Base> withShared(
      Base start, Set<Long> common, List<Long> ours, List<Long> theirs) {
    if (ours.isEmpty() || theirs.isEmpty()) {
      return Optional.of(start);
    }
    Map<String, List<Snapshot>> unpaired = new HashMap<>();
    originals(ours)
        .forEach(
            change ->
                identities(change)
                    .forEach(
                        identity ->
                            unpaired
                                .computeIfAbsent(identity, _ -> new ArrayList<>())
                                .add(change)));
    originals(common).forEach(change -> identities(change).forEach(unpaired::remove));
    Set<Snapshot> paired = new HashSet<>();
    Base base = start;
    for (Snapshot change : originals(theirs)) {
      Optional<Snapshot> twin =
          identities(change).stream()
              .flatMap(identity -> unpaired.getOrDefault(identity, List.of()).stream())
              .filter(found -> !paired.contains(found))
              .findFirst();
      if (twin.isPresent()) {
        paired.add(twin.get());
        for (Snapshot one : List.of(change, twin.get())) {
          used.add(one.snapshotId());
          if (!Replay.isAppend(one) && one.parentId() != null && use(one.parentId()).isEmpty()) {
            return Optional.empty();
          }
        }
        base = new Base.Shared(base, change);
      }
    }
    return Optional.of(base);
  }

  /** The retained snapshots that are no merges, oldest first. */
  private List<Snapshot> originals(Collection<Long> ids) {
    return ids.stream()
        .map(table::snapshot)
        .filter(
            snapshot ->
                snapshot != null
                    && !Manifests.summary(snapshot).containsKey(SnapshotInfo.MERGED_FROM))
        .sorted(Comparator.comparingLong(Snapshot::sequenceNumber))
        .toList();
  }

  /** Two snapshots make the same change if they share any of these. */
  private List<String> identities(Snapshot change) {
    List<String> identities =
        new ArrayList<>(Replay.origins(table, change).stream().map(String::valueOf).toList());
    Map<String, String> summary = Manifests.summary(change);
    AppendMarks.digests(summary, AppendMarks.KEYS)
        .forEach(key -> identities.add(key + " " + summary.getOrDefault(AppendMarks.PARTS, "")));
    return identities;
  }
}
