package dev.tarn.engine.lake.scan;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableVersion;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.jspecify.annotations.Nullable;

/**
 * Finds the appends of which a table still has rows, perhaps changed since. Rows are followed by
 * file: a commit that takes some from a file may have put them in any file that it adds.
 */
public final class HeldAppends {
  private final StoredTable table;
  private final Scanner scanner;
  private final Session session;
  private final Map<String, Snapshot> byId = new HashMap<>();

  /** The snapshots that the current rows can stem from, oldest first. */
  private final List<Snapshot> line = new ArrayList<>();

  public HeldAppends(StoredTable table, Optional<Snapshot> head, Scanner scanner, Session session) {
    this.table = table;
    this.scanner = scanner;
    this.session = session;
    table
        .metadata()
        .snapshots()
        .forEach(snapshot -> byId.put(Long.toString(snapshot.snapshotId()), snapshot));
    for (Snapshot snapshot = head.orElse(null); snapshot != null; snapshot = previous(snapshot)) {
      line.add(snapshot);
    }
    Collections.reverse(line);
  }

  /** The summaries of those appends, among the {@code wanted} ones. */
  public List<Map<String, String>> summaries(Predicate<Map<String, String>> wanted) {
    List<Map<String, String>> held = new ArrayList<>();
    Map<Long, List<PlannedFile>> current = null;
    boolean onlyAddedSince = true;
    for (int i = line.size() - 1; i >= 0; i--) {
      Snapshot snapshot = line.get(i);
      Map<String, String> summary = originalSummary(snapshot);
      if (onlyAdds(snapshot) && wanted.test(summary)) {
        if (current == null && !onlyAddedSince) {
          current =
              files(line.getLast()).stream()
                  .collect(Collectors.groupingBy(file -> file.data().dataSequenceNumber()));
        }
        if (current == null
            || count(line.getLast(), current.getOrDefault(snapshot.sequenceNumber(), List.of())) > 0
            || hasMovedRows(i)) {
          held.add(summary);
        }
      }
      onlyAddedSince &= onlyAdds(snapshot);
    }
    return held;
  }

  /** Whether rows that the append at {@code index} added live on in other files. */
  private boolean hasMovedRows(int index) {
    Snapshot append = line.get(index);
    Set<String> carriers = new HashSet<>();
    files(append).stream()
        .filter(file -> file.data().dataSequenceNumber() == append.sequenceNumber())
        .forEach(file -> carriers.add(file.data().location()));
    for (int i = index + 1; i < line.size(); i++) {
      Snapshot snapshot = line.get(i);
      if (onlyAdds(snapshot)
          || Manifests.summary(snapshot).containsKey(SnapshotSummary.REPLACE_PARTITIONS_PROP)) {
        continue;
      }
      Snapshot before = line.get(i - 1);
      long rows = count(before, carriers);
      if (rows == 0) {
        return false;
      }
      if (count(snapshot, carriers) < rows) {
        Set<String> old =
            files(before).stream().map(file -> file.data().location()).collect(Collectors.toSet());
        files(snapshot).stream()
            .map(file -> file.data().location())
            .filter(file -> !old.contains(file))
            .forEach(carriers::add);
      }
    }
    return count(line.getLast(), carriers) > 0;
  }

  private long count(Snapshot snapshot, Set<String> locations) {
    return count(
        snapshot,
        files(snapshot).stream()
            .filter(file -> locations.contains(file.data().location()))
            .toList());
  }

  private long count(Snapshot snapshot, List<PlannedFile> files) {
    return files.stream()
            .allMatch(file -> file.positionDeletes().isEmpty() && file.equalityDeletes().isEmpty())
        ? files.stream().mapToLong(file -> file.data().recordCount()).sum()
        : session.number(
            "SELECT count(*) FROM (" + scanner.locatedSql(state(snapshot), files) + ")");
  }

  private List<PlannedFile> files(Snapshot snapshot) {
    return scanner.plan(state(snapshot), RowFilter.ANY);
  }

  private TableState state(Snapshot snapshot) {
    return TableState.of(table, new TableVersion.Named(Long.toString(snapshot.snapshotId())));
  }

  private static boolean onlyAdds(Snapshot snapshot) {
    return DataOperations.APPEND.equals(snapshot.operation())
        && !Manifests.summary(snapshot).containsKey(SnapshotInfo.ROWS_FROM);
  }

  /** A cherry-picked snapshot does not repeat what its source says of itself. */
  private Map<String, String> originalSummary(Snapshot snapshot) {
    Map<String, String> summary = Manifests.summary(snapshot);
    Snapshot source = earlier(snapshot, summary.get(SnapshotSummary.SOURCE_SNAPSHOT_ID_PROP));
    return source == null ? summary : originalSummary(source);
  }

  private @Nullable Snapshot previous(Snapshot snapshot) {
    String parent = String.valueOf(snapshot.parentId());
    return earlier(
        snapshot, Manifests.summary(snapshot).getOrDefault(SnapshotInfo.ROWS_FROM, parent));
  }

  /** The snapshot with that id, if it is one from before {@code snapshot}. */
  private @Nullable Snapshot earlier(Snapshot snapshot, @Nullable String id) {
    Snapshot found = id == null ? null : byId.get(id);
    return found != null && found.sequenceNumber() < snapshot.sequenceNumber() ? found : null;
  }
}
