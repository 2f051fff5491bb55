package dev.tarn.engine.lake.scan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.table.TableWrite;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * Finds the appends of which a table still has rows, perhaps changed since. Rows are followed by
 * the commits that added their files: one that takes rows from a file may have put them in any that
 * it adds.
 */
public final class HeldAppends {
  private final StoredTable table;
  private final Scanner scanner;
  private final Session session;
  private final Map<String, Snapshot> byId = new HashMap<>();

  public HeldAppends(StoredTable table, Scanner scanner, Session session) {
    this.table = table;
    this.scanner = scanner;
    this.session = session;
    table
        .metadata()
        .snapshots()
        .forEach(snapshot -> byId.put(Long.toString(snapshot.snapshotId()), snapshot));
  }

  /** The summaries of the appends, among the {@code wanted} ones, that {@code head} holds. */
  public List<Map<String, String>> summaries(Snapshot head, Predicate<Map<String, String>> wanted) {
    List<Snapshot> line = line(head);
    List<AppendLedger.Entry> held = follow(line, wanted, false);
    if (!held.isEmpty() && !line.stream().allMatch(HeldAppends::onlyAdds)) {
      Map<Long, List<PlannedFile>> files = byCommit(head);
      Map<Long, Boolean> alive = new HashMap<>();
      Predicate<AppendLedger.Entry> hasRows =
          entry ->
              entry.commits().stream()
                  .anyMatch(
                      commit ->
                          alive.computeIfAbsent(
                              commit, _ -> hasRows(head, files.getOrDefault(commit, List.of()))));
      if (!held.stream().allMatch(hasRows)) {
        held = follow(line, wanted, true).stream().filter(hasRows).toList();
      }
    }
    return held.reversed().stream().map(AppendLedger.Entry::summary).toList();
  }

  /**
   * The table as an expiry leaves it, remembering what its lost snapshots said of their appends.
   */
  public TableMetadata rememberIn(TableMetadata expired) {
    Map<Snapshot, List<AppendLedger.Entry>> ledgers = new HashMap<>();
    for (Snapshot kept : expired.snapshots()) {
      Snapshot snapshot = table.metadata().snapshot(kept.snapshotId());
      boolean losesItsPast =
          Stream.of(
                  Stream.ofNullable(previous(snapshot)),
                  sources(snapshot),
                  Stream.ofNullable(merged(snapshot)))
              .flatMap(earlier -> earlier)
              .anyMatch(earlier -> expired.snapshot(earlier.snapshotId()) == null);
      if (losesItsPast && !AppendLedger.covers(expired, snapshot)) {
        List<AppendLedger.Entry> held =
            follow(
                line(snapshot),
                summary ->
                    summary.keySet().stream()
                        .anyMatch(key -> key.startsWith(TableWrite.APPEND_PREFIX)),
                true);
        if (!held.isEmpty()) {
          ledgers.put(snapshot, held);
        }
      }
    }
    return AppendLedger.write(expired, ledgers);
  }

  /**
   * The snapshots that the rows of {@code head} can stem from, oldest first, or from a ledger on.
   */
  private List<Snapshot> line(Snapshot head) {
    List<Snapshot> line = new ArrayList<>();
    for (Snapshot snapshot = head; snapshot != null; ) {
      line.add(snapshot);
      snapshot = AppendLedger.covers(table.metadata(), snapshot) ? null : previous(snapshot);
    }
    return line.reversed();
  }

  /** The wanted appends of a line; with where their rows went, if {@code moves}, or else began. */
  private List<AppendLedger.Entry> follow(
      List<Snapshot> line, Predicate<Map<String, String>> wanted, boolean moves) {
    return follow(line, wanted, moves, new HashMap<>());
  }

  /** {@code known} has the appends of merged snapshots whose lines have been followed already. */
  private List<AppendLedger.Entry> follow(
      List<Snapshot> line,
      Predicate<Map<String, String>> wanted,
      boolean moves,
      Map<Snapshot, List<AppendLedger.Entry>> known) {
    List<AppendLedger.Entry> held = new ArrayList<>(AppendLedger.read(table, line.getFirst()));
    held.removeIf(entry -> !wanted.test(entry.summary()));
    Set<Map<String, String>> seen =
        held.stream()
            .map(AppendLedger.Entry::summary)
            .collect(Collectors.toCollection(HashSet::new));
    for (int i = AppendLedger.covers(table.metadata(), line.getFirst()) ? 1 : 0;
        i < line.size();
        i++) {
      Snapshot snapshot = line.get(i);

      if (onlyAdds(snapshot)) {
        Map<String, String> summary =
            Manifests.summary(sources(snapshot).reduce(snapshot, (_, source) -> source));
        if (wanted.test(summary)) {
          seen.add(summary);
          held.add(
              new AppendLedger.Entry(summary, new HashSet<>(Set.of(snapshot.sequenceNumber()))));
        }
      } else if (moves && !held.isEmpty()) {
        move(held, line.get(i - 1), snapshot);
      }
      Snapshot source = merged(snapshot);
      if (source != null) {
        if (!known.containsKey(source)) {
          known.put(source, follow(line(source), wanted, true, known));
        }
        requireNonNull(known.get(source)).stream()
            .map(AppendLedger.Entry::summary)
            .filter(seen::add)
            .forEach(
                summary ->
                    held.add(
                        new AppendLedger.Entry(
                            summary, new HashSet<>(Set.of(snapshot.sequenceNumber())))));
      }
    }
    return held;
  }

  private void move(List<AppendLedger.Entry> held, Snapshot before, Snapshot after) {
    session.cancellation().check();
    Set<Long> carriers = held.stream().flatMap(entry -> entry.commits().stream()).collect(toSet());
    Set<Long> shrunk = new HashSet<>();
    Set<Long> emptied = new HashSet<>();
    try {
      Map<Long, List<PlannedFile>> was = byCommit(before);
      Map<Long, List<PlannedFile>> is = byCommit(after);
      boolean takesRows =
          is.containsKey(after.sequenceNumber())
              && !Manifests.summary(after).containsKey(SnapshotSummary.REPLACE_PARTITIONS_PROP);
      for (long commit : carriers) {
        List<PlannedFile> old = was.getOrDefault(commit, List.of());
        List<PlannedFile> left = is.getOrDefault(commit, List.of());
        long rows = mostRows(after, left);
        if (takesRows
            && (rows < mostRows(before, old) || !keyDeletes(old).containsAll(keyDeletes(left)))) {
          shrunk.add(commit);
        }
        if (rows == 0) {
          emptied.add(commit);
        }
      }
    } catch (TarnException damaged) {
      // A damaged snapshot in the past must stop neither runs nor its own expiry.
      shrunk.addAll(carriers);
    }
    for (AppendLedger.Entry entry : held) {
      if (!Collections.disjoint(shrunk, entry.commits())) {
        entry.commits().add(after.sequenceNumber());
      }
      entry.commits().removeIf(emptied::contains);
    }
    held.removeIf(entry -> entry.commits().isEmpty());
  }

  private boolean hasRows(Snapshot snapshot, List<PlannedFile> files) {
    return mostRows(snapshot, files) > 0
        && (keyDeletes(files).isEmpty()
            || session.number(
                    "SELECT count(*) FROM (" + scanner.locatedSql(state(snapshot), files) + ")")
                > 0);
  }

  /** The live rows, and those that only an equality delete removes. It reads no data file. */
  private long mostRows(Snapshot snapshot, List<PlannedFile> files) {
    long rows = files.stream().mapToLong(file -> file.data().recordCount()).sum();
    return files.stream().allMatch(file -> file.positionDeletes().isEmpty())
        ? rows
        : rows
            - scanner.deletedPositions(state(snapshot), files).stream()
                .mapToLong(BitSet::cardinality)
                .sum();
  }

  private static Set<String> keyDeletes(List<PlannedFile> files) {
    return files.stream()
        .flatMap(file -> file.equalityDeletes().stream())
        .map(DeleteFile::location)
        .collect(toSet());
  }

  private Map<Long, List<PlannedFile>> byCommit(Snapshot snapshot) {
    return scanner.plan(state(snapshot), RowFilter.ANY).stream()
        .collect(
            groupingBy(
                file ->
                    Objects.requireNonNullElse(
                        file.data().fileSequenceNumber(), file.data().dataSequenceNumber())));
  }

  private TableState state(Snapshot snapshot) {
    return TableState.of(table, new TableVersion.Named(Long.toString(snapshot.snapshotId())));
  }

  private static boolean onlyAdds(Snapshot snapshot) {
    return DataOperations.APPEND.equals(snapshot.operation())
        && !Manifests.summary(snapshot).containsKey(SnapshotInfo.ROWS_FROM);
  }

  /** What a snapshot was cherry-picked from, and so on. Only the last says what the append was. */
  private Stream<Snapshot> sources(Snapshot snapshot) {
    Snapshot source =
        earlier(snapshot, Manifests.summary(snapshot).get(SnapshotSummary.SOURCE_SNAPSHOT_ID_PROP));
    return source == null ? Stream.empty() : Stream.concat(Stream.of(source), sources(source));
  }

  /** The head whose rows a merge has copied. A replayed append speaks for itself. */
  private @Nullable Snapshot merged(Snapshot snapshot) {
    Map<String, String> summary = Manifests.summary(snapshot);
    return summary.containsKey(SnapshotInfo.PICKED_FROM)
        ? null
        : earlier(snapshot, summary.get(SnapshotInfo.MERGED_FROM));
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
