package dev.tarn.engine.lake.upkeep;

import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.lake.branch.Ancestry;
import dev.tarn.engine.lake.catalog.DraftOperations;
import dev.tarn.engine.lake.history.Keys;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.TableName;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.iceberg.ExpireSnapshots;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;

/**
 * The snapshots and refs that are past their time, by Iceberg's own rules. The snapshots at which
 * branches parted stay, since a merge starts from them.
 */
record Retention(Set<Long> snapshots, Set<String> refs) {
  static Retention of(Maintenance.Expire request, TableMetadata metadata, TableIO io) {
    request.snapshots().forEach(id -> requireFree(id, request.table(), metadata));
    if (request.retainLast().orElse(1) < 1) {
      throw TarnException.invalid("A branch keeps its newest snapshot, so retain at least 1.");
    }
    DraftOperations trial = new DraftOperations(metadata, io);
    try {
      ExpireSnapshots expiry =
          trial
              .table(request.table())
              .expireSnapshots()
              .cleanupLevel(ExpireSnapshots.CleanupLevel.NONE);
      request.olderThan().ifPresent(time -> expiry.expireOlderThan(millis(time)));
      request.retainLast().ifPresent(expiry::retainLast);
      request.snapshots().forEach(expiry::expireSnapshotId);
      expiry.commit();
    } catch (NumberFormatException e) {
      throw TarnException.invalid(
          "The history.expire properties of %s must be whole numbers. %s."
              .formatted(request.table(), e.getMessage()));
    }
    TableMetadata after = trial.current();
    Set<Long> bases =
        Ancestry.needed(new Retention(Set.of(), gone(metadata, after)).apply(metadata));
    return new Retention(
        metadata.snapshots().stream()
            .map(Snapshot::snapshotId)
            .filter(id -> after.snapshot(id) == null && !bases.contains(id))
            .collect(Collectors.toCollection(LinkedHashSet::new)),
        gone(metadata, after));
  }

  private static Set<String> gone(TableMetadata before, TableMetadata after) {
    return before.refs().keySet().stream().filter(ref -> after.ref(ref) == null).collect(toSet());
  }

  /** Whether a table's properties allow its files to be deleted. */
  static boolean isCollectable(TableMetadata metadata) {
    return metadata.propertyAsBoolean(
        TableProperties.GC_ENABLED, TableProperties.GC_ENABLED_DEFAULT);
  }

  /** No more than {@code planned}, however long ago that was worked out. */
  Retention within(Retention planned) {
    return new Retention(
        snapshots.stream().filter(planned.snapshots::contains).collect(toSet()),
        refs.stream().filter(planned.refs::contains).collect(toSet()));
  }

  Retention without(Predicate<Long> kept) {
    return new Retention(
        snapshots.stream()
            .filter(kept.negate())
            .collect(Collectors.toCollection(LinkedHashSet::new)),
        refs);
  }

  /** The table without them. */
  TableMetadata apply(TableMetadata metadata) {
    TableMetadata.Builder next = TableMetadata.buildFrom(metadata);
    refs.forEach(next::removeRef);
    TableMetadata after = (snapshots.isEmpty() ? next : next.removeSnapshots(snapshots)).build();
    return Keys.remembered(metadata, Ancestry.bridged(metadata, after));
  }

  /** Rounded up, since a snapshot's time is rounded down. */
  private static long millis(Maintenance.Cutoff cutoff) {
    return cutoff.seenFrom(Instant.now()).plusNanos(999_999).toEpochMilli();
  }

  private static void requireFree(long id, TableName table, TableMetadata metadata) {
    new TreeMap<>(metadata.refs())
        .forEach(
            (name, ref) -> {
              if (ref.snapshotId() == id) {
                throw TarnException.invalid(
                    "Snapshot %s of %s cannot expire while the %s %s points at it. Move or drop that first."
                        .formatted(id, table, ref.isTag() ? "tag" : "branch", name));
              }
            });
  }
}
