package dev.tarn.engine.lake;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.ColumnChange;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.table.TableWrite;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The whole lake, pinned as it is at the first call. Safe to share among threads. */
public interface LakeView extends Tables {
  /** The tables, in name order. */
  List<TableName> tables();

  Optional<TableInfo> describe(TableName table);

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
