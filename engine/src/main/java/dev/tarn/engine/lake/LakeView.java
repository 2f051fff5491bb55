package dev.tarn.engine.lake;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.ColumnChange;
import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.TableCommits;
import dev.tarn.engine.table.TableDetails;
import dev.tarn.engine.table.TableHealth;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.table.TableWrite;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;

/**
 * The whole lake on one branch or tag, pinned as it is at the first call. Safe to share among
 * threads.
 */
public interface LakeView extends Tables {
  /** The branch or tag whose head is each table's current version. */
  String branch();

  /** The same moment on another branch or tag. */
  LakeView on(String ref);

  /** Main, and then every branch and tag of the lake or of any table, in name order. */
  List<LakeRef> refs();

  /** The tables on this branch, in name order. */
  List<TableName> tables();

  /** The tables on any branch, in name order. */
  List<TableName> allTables();

  /** Whether a table is on this branch. */
  boolean has(TableName table);

  /**
   * A table of any branch. Its definition and its current snapshot are those of this branch; it has
   * no current snapshot if it is not on it.
   */
  Optional<TableInfo> describe(TableName table);

  /** The tables on any branch, in name order. */
  default List<TableInfo> describeAll() {
    return allTables().stream().flatMap(table -> describe(table).stream()).toList();
  }

  /**
   * As {@link #describe}, in more detail.
   *
   * @throws TarnException if there is no such table
   */
  TableDetails details(TableName table);

  /**
   * Refuses, unless this is main, something that all branches would feel.
   *
   * @param what such as "ALTER TABLE"
   * @param why completes "... since ", such as "a table's name is the same on all branches"
   */
  default void requireMain(String what, String why) {
    if (!branch().equals(TableVersion.MAIN)) {
      throw TarnException.invalid(
          "%s cannot run on the branch %s, since %s. Run it on main."
              .formatted(what, branch(), why));
    }
  }

  /**
   * The rows of a snapshot that lie in files added since one of its ancestors, or all if there is
   * none. They include those that a rewrite has moved there. They have the current columns, though
   * one that was added twice keeps the type that the snapshot gave it.
   */
  TableScan added(TableName table, OptionalLong ancestor, long snapshot);

  /** A table on this branch, for those who follow it. */
  TableCommits commits(TableName table);

  /** How the columns of one version of a table differ from those of another. */
  List<ColumnChange> columnChanges(TableName table, TableVersion from, TableVersion to);

  /**
   * The summaries of the appends, among those {@code wanted}, of which the table still has any
   * rows. Rows that were updated or moved to other files count, and so do all that may have been.
   */
  List<Map<String, String>> heldAppends(
      TableName table, Predicate<Map<String, String>> wanted, Session session);

  /**
   * Checks a write without touching anything.
   *
   * @return the columns that the table would have afterwards
   * @throws TarnException naming the column, partition field or property that does not fit
   */
  List<Column> check(TableWrite write, List<Column> input);

  /**
   * A query for the rows of the table that a write would leave in place, in the columns that {@link
   * #check} gives. It writes nothing.
   *
   * @param query the input, which an upsert and a replacement of partitions read
   */
  String kept(TableWrite write, List<Column> input, String query, Session session);

  /** How well a table's files are kept on this branch. It reads manifests only. */
  TableHealth health(TableName table);

  /** What maintenance would do to a table. It writes nothing. */
  MaintenanceReport plan(Maintenance request, Session session);

  /**
   * The error to show for a failed query over this view's scans. DuckDB does not always say in
   * which file it met damage, so after a failure of that kind the scans' files are read one by one.
   *
   * @return an error that names the damaged file, or else {@code failure}
   */
  TarnException explain(QueryException failure, Session session);
}
