package dev.tarn.engine.table;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Work on a table's files that changes no rows but a topic's outdated ones. A request can be
 * planned, which changes nothing, or applied; both give a {@link MaintenanceReport}.
 */
public sealed interface Maintenance {
  TableName table();

  /** The branch to work on, if not the one that is checked out. */
  default Optional<String> branch() {
    return Optional.empty();
  }

  /** Whether it changes what other branches can see, and so is done only from main. */
  default boolean isForAllBranches() {
    return this instanceof Expire;
  }

  /**
   * Rewrites a branch's data files as fewer and without their deleted rows.
   *
   * @param options as for Spark's {@code rewrite_data_files}, such as {@code rewrite-all}
   */
  record Compact(
      TableName table,
      Optional<String> branch,
      Layout layout,
      FileFilter where,
      Map<String, String> options)
      implements Maintenance {
    public static Compact of(TableName table, Map<String, String> options) {
      return new Compact(table, Optional.empty(), new Layout.BinPack(), FileFilter.ALL, options);
    }
  }

  /**
   * Gathers each data file's position deletes in one file.
   *
   * @param options as for Spark's {@code rewrite_position_delete_files}
   */
  record RewriteDeletes(
      TableName table, Optional<String> branch, FileFilter where, Map<String, String> options)
      implements Maintenance {
    public static RewriteDeletes of(TableName table, Map<String, String> options) {
      return new RewriteDeletes(table, Optional.empty(), FileFilter.ALL, options);
    }
  }

  /**
   * Lists a branch's files in as few manifests as will do, in the order of their partitions.
   *
   * @param branch empty for the one being worked on
   * @param specId the one partition spec whose manifests to rewrite; empty for all
   */
  record RewriteManifests(TableName table, Optional<String> branch, OptionalInt specId)
      implements Maintenance {
    public static RewriteManifests of(TableName table) {
      return new RewriteManifests(table, Optional.empty(), OptionalInt.empty());
    }
  }

  /**
   * Forgets old snapshots, on all branches, and deletes the files that only they used. What is left
   * empty comes from the table's properties, and a branch's own retention outranks both.
   *
   * @param retainLast how many snapshots each branch keeps, however old
   * @param snapshots ids to expire whatever their age
   */
  record Expire(
      TableName table, Optional<Cutoff> olderThan, OptionalInt retainLast, List<Long> snapshots)
      implements Maintenance {
    public static Expire of(TableName table) {
      return new Expire(table, Optional.empty(), OptionalInt.empty(), List.of());
    }
  }

  /**
   * Deletes the files in a table's folder that no table refers to.
   *
   * @param olderThan empty for three days ago
   * @param within a part of that folder to keep to
   */
  record RemoveOrphans(TableName table, Optional<Cutoff> olderThan, Optional<Path> within)
      implements Maintenance {
    public static RemoveOrphans of(TableName table) {
      return new RemoveOrphans(table, Optional.empty(), Optional.empty());
    }
  }

  /**
   * Applies a topic's retention.
   *
   * @param byKey whether only each key's latest row stays, too
   * @param keepTombstones how long a deleted key's last row then stays
   */
  record CleanTopic(TableName table, boolean byKey, Duration keepTombstones)
      implements Maintenance {
    public static final Duration USUAL_TOMBSTONES = Duration.ofDays(1);

    public static CleanTopic trim(TableName table) {
      return new CleanTopic(table, false, USUAL_TOMBSTONES);
    }
  }

  /** The time before which something counts as old. */
  sealed interface Cutoff {
    /** A fixed time. */
    record At(Instant time) implements Cutoff {}

    /** So long before the work is done. */
    record Ago(Duration age) implements Cutoff {}

    default Instant seenFrom(Instant now) {
      return switch (this) {
        case At(Instant time) -> time;
        case Ago(Duration age) -> now.minus(age);
      };
    }
  }
}
