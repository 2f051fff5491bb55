package dev.tarn.visualizer.history;

import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A table's snapshots laid out in lanes, as a git client shows commits.
 *
 * @param commits newest first
 * @param lanes how many lanes they need
 */
public record History(List<Commit> commits, int lanes) {
  private static final int MAIN_LANE = 0;

  public static History of(TableInfo table) {
    Set<Long> onMain = ids(table.ancestry());
    Set<Long> below = ids(table.snapshots());
    Map<Long, List<TableInfo.Ref>> refs =
        table.refs().stream().collect(Collectors.groupingBy(TableInfo.Ref::snapshot));
    // For each lane in use, the snapshot that its line is heading for.
    NavigableMap<Integer, Long> heading = new TreeMap<>();
    List<Commit> commits = new ArrayList<>();
    int lanes = 1;
    for (SnapshotInfo snapshot : table.snapshots().reversed()) {
      below.remove(snapshot.id());
      List<Integer> arriving = lanesTo(snapshot.id(), heading);
      arriving.forEach(heading::remove);
      List<Integer> passing = List.copyOf(heading.keySet());
      int lane = onMain.contains(snapshot.id()) ? MAIN_LANE : sideLane(arriving, heading);
      OptionalInt leaving = OptionalInt.empty();
      if (snapshot.parent().isPresent() && below.contains(snapshot.parent().getAsLong())) {
        long parent = snapshot.parent().getAsLong();
        // Siblings share one line, so that many of them do not need as many lanes.
        List<Integer> shared = lane == MAIN_LANE ? List.of() : lanesTo(parent, heading);
        leaving = OptionalInt.of(shared.isEmpty() ? lane : shared.getFirst());
        heading.put(leaving.getAsInt(), parent);
      }
      lanes = Math.max(lanes, lane + 1);
      commits.add(
          new Commit(
              snapshot,
              Captions.of(snapshot),
              refs.getOrDefault(snapshot.id(), List.of()),
              lane,
              arriving,
              passing,
              leaving));
    }
    return new History(List.copyOf(commits), lanes);
  }

  private static Set<Long> ids(List<SnapshotInfo> snapshots) {
    return snapshots.stream().map(SnapshotInfo::id).collect(Collectors.toCollection(HashSet::new));
  }

  private static List<Integer> lanesTo(long snapshot, NavigableMap<Integer, Long> heading) {
    return heading.entrySet().stream()
        .filter(line -> line.getValue() == snapshot)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static int sideLane(List<Integer> arriving, Map<Integer, Long> heading) {
    int lane = arriving.isEmpty() ? MAIN_LANE + 1 : arriving.getFirst();
    while (heading.containsKey(lane)) {
      lane++;
    }
    return lane;
  }
}
