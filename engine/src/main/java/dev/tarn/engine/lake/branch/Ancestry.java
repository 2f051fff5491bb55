package dev.tarn.engine.lake.branch;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.schema.Settings;
import dev.tarn.engine.table.SnapshotInfo;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Scanner;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;

/**
 * Which snapshots of a table descend from which, by parents and by merges. Expiry would cut these
 * lines, so it leaves in a property how the snapshots that stay are linked.
 */
public final class Ancestry {
  private static final String BRIDGES = Settings.INTERNAL + "expired-ancestry";

  /** In place of the first parent of a snapshot that has none. */
  private static final long NONE = 0;

  private final TableMetadata table;

  /** The parents of snapshots that have lost one, and of expired ones at which lines fork. */
  private final Map<Long, List<Long>> bridges = new HashMap<>();

  Ancestry(TableMetadata table) {
    this.table = table;
    new Scanner(table.property(BRIDGES, ""))
        .tokens()
        .map(entry -> Arrays.stream(entry.split("[:,]")).map(Long::valueOf).toList())
        .forEach(ids -> bridges.put(ids.getFirst(), ids.subList(1, ids.size())));
  }

  /** The snapshots without which some branch or tag could not be merged into some branch. */
  public static Set<Long> needed(TableMetadata table) {
    Ancestry ancestry = new Ancestry(table);
    Set<Long> heads = new HashSet<>();
    Set<Long> branches = new HashSet<>();
    for (SnapshotRef ref : table.refs().values()) {
      heads.add(ref.snapshotId());
      if (ref.isBranch()) {
        branches.add(ref.snapshotId());
      }
    }
    MergeBases bases = new MergeBases(table, ancestry);
    for (long branch : branches) {
      heads.remove(branch);
      heads.forEach(other -> bases.find(branch, other));
    }
    return bases.used();
  }

  /** The table {@code after} an expiry, noting what it knew {@code before} that merges need. */
  public static TableMetadata bridged(TableMetadata before, TableMetadata after) {
    if (before.snapshots().size() == after.snapshots().size()) {
      return after;
    }
    Map<Long, List<Long>> bridges = new Ancestry(before).contracted(after);
    bridges
        .entrySet()
        .removeIf(
            bridge -> recorded(after, bridge.getKey()).equals(Optional.of(bridge.getValue())));
    Map<String, String> properties = new HashMap<>();
    // One line that merely starts later needs no note.
    long starts =
        after.snapshots().stream()
            .filter(kept -> kept.parentId() == null || after.snapshot(kept.parentId()) == null)
            .count();
    if (starts > 1
        || bridges.size() > 1
        || bridges.values().stream().anyMatch(ids -> !ids.equals(List.of(NONE)))) {
      properties.put(
          BRIDGES,
          bridges.entrySet().stream()
              .map(
                  bridge ->
                      bridge.getValue().stream()
                          .map(String::valueOf)
                          .collect(joining(",", bridge.getKey() + ":", "")))
              .collect(joining(" ")));
    }
    return properties.isEmpty() && !after.properties().containsKey(BRIDGES)
        ? after
        : TableMetadata.buildFrom(after)
            .removeProperties(Set.of(BRIDGES))
            .setProperties(properties)
            .build();
  }

  /** The parents of each snapshot that stays, and of each other that leads to several of those. */
  private Map<Long, List<Long>> contracted(TableMetadata after) {
    Set<Long> kept =
        after.snapshots().stream()
            .map(Snapshot::snapshotId)
            .collect(Collectors.toCollection(HashSet::new));
    List<Long> newestFirst = newestFirst(reach(kept));
    Map<Long, Set<Long>> heirs = new HashMap<>();
    for (long id : newestFirst) {
      Set<Long> own = heirs.getOrDefault(id, Set.of());
      // An unknown past stays unknown.
      if (own.size() > 1 || !isKnown(id)) {
        kept.add(id);
      }
      for (long parent : parents(id)) {
        heirs
            .computeIfAbsent(parent, _ -> new HashSet<>())
            .addAll(kept.contains(id) ? Set.of(id) : own);
      }
    }
    Map<Long, List<Long>> lines = new HashMap<>();
    Map<Long, List<Long>> contracted = new TreeMap<>();
    for (long id : newestFirst.reversed()) {
      Set<Long> line = new LinkedHashSet<>();
      for (long link : links(id)) {
        List<Long> nearest =
            link == NONE || kept.contains(link)
                ? List.of(link)
                : lines.getOrDefault(link, List.of());
        nearest.stream().filter(found -> found != NONE || line.isEmpty()).forEach(line::add);
      }
      lines.put(id, List.copyOf(line));
      if (kept.contains(id) && isKnown(id)) {
        contracted.put(id, List.copyOf(line));
      }
    }
    return contracted;
  }

  private List<Long> newestFirst(Set<Long> ids) {
    Map<Long, Integer> children = new HashMap<>();
    ids.forEach(id -> parents(id).forEach(parent -> children.merge(parent, 1, Integer::sum)));
    List<Long> order =
        new ArrayList<>(ids.stream().filter(id -> !children.containsKey(id)).toList());
    for (int i = 0; i < order.size(); i++) {
      for (long parent : parents(order.get(i))) {
        if (children.merge(parent, -1, Integer::sum) == 0) {
          order.add(parent);
        }
      }
    }
    return order;
  }

  /** Some snapshots and all that they descend from, expired or not. */
  Set<Long> reach(Collection<Long> heads) {
    Set<Long> reached = new HashSet<>(heads);
    Deque<Long> waiting = new ArrayDeque<>(reached);
    while (!waiting.isEmpty()) {
      parents(waiting.remove()).stream().filter(reached::add).forEach(waiting::add);
    }
    return reached;
  }

  /** Whether {@code head} comes from {@code ancestor} by commits of its own, and not by a merge. */
  boolean follows(long head, long ancestor) {
    long id = head;
    while (id != ancestor && id != NONE) {
      id = links(id).getFirst();
    }
    return id == ancestor;
  }

  /** Whether it is known what a snapshot descends from. Another engine's expiry leaves no note. */
  boolean isKnown(long id) {
    return bridges.containsKey(id) || table.snapshot(id) != null;
  }

  List<Long> parents(long id) {
    return links(id).stream().filter(parent -> parent != NONE).toList();
  }

  /** The parent or {@link #NONE}, and then what else the snapshot descends from. */
  private List<Long> links(long id) {
    return Optional.ofNullable(bridges.get(id)).or(() -> recorded(table, id)).orElse(List.of(NONE));
  }

  private static Optional<List<Long>> recorded(TableMetadata table, long id) {
    return Optional.ofNullable(table.snapshot(id))
        .map(
            snapshot ->
                Stream.concat(
                        Stream.of(Objects.requireNonNullElse(snapshot.parentId(), NONE)),
                        Stream.of(SnapshotInfo.MERGED_FROM, SnapshotInfo.REPLACES)
                            .flatMap(key -> Stream.ofNullable(Manifests.summary(snapshot).get(key)))
                            .map(Long::valueOf))
                    .distinct()
                    .toList());
  }
}
