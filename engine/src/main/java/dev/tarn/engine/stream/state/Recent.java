package dev.tarn.engine.stream.state;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Workbench;

/**
 * The rows and tombstones of a state table that are in no file yet, in a temporary table, which
 * spills. A row's id is that of the first plus its {@code rowid}.
 */
final class Recent {
  private static final String BATCH = Sql.name("tarn:batch");

  private final Workbench bench;
  private final Session session;
  private final Layout layout;
  private String table;
  private long firstId;
  private long appended;
  private int batch;
  private long deleted;
  private long tombstones;

  Recent(Workbench bench, Layout layout, long firstId) {
    this.bench = bench;
    this.session = bench.session();
    this.layout = layout;
    this.firstId = firstId;
    this.table = bench.freeName();
    session.execute(
        "CREATE TEMPORARY TABLE %s AS SELECT *, 0 AS %s FROM (%s)"
            .formatted(table, BATCH, layout.noRows()));
  }

  long firstId() {
    return firstId;
  }

  /** How many places have been used, also by rows that have since been deleted. */
  long extent() {
    return appended;
  }

  /** How many rows and tombstones there are. */
  long stored() {
    return appended - deleted;
  }

  long tombstones() {
    return tombstones;
  }

  /** A query for the stored rows, which stays the same when more are added. */
  String rows() {
    return rowsWhere(BATCH + " <= " + batch);
  }

  /** The same for the rows of the latest {@link #add}. */
  String latest() {
    return rowsWhere(BATCH + " = " + batch);
  }

  /** The same for some places. No LIMIT may follow, since DuckDB then fails on its filter. */
  String rows(long from, long to) {
    return rowsWhere("rowid >= " + from + " AND rowid < " + to);
  }

  private String rowsWhere(String condition) {
    return "SELECT %1$s, coalesce(%2$s, %3$s + rowid) AS %2$s FROM %4$s WHERE %5$s"
        .formatted(layout.storedNames(), Layout.ID, firstId, table, condition);
  }

  long add(String query) {
    long count =
        session.update(
            "INSERT INTO %s SELECT *, NULL, %s FROM (%s)".formatted(table, ++batch, query));
    appended += count;
    return count;
  }

  /** Deletes those of a query's rows that are here, going by their ids, and says how many. */
  long delete(String rows) {
    return stored() == tombstones
        ? 0
        : deleteWhere(
            "rowid IN (SELECT %1$s - %2$s FROM (%3$s) WHERE %1$s >= %2$s)"
                .formatted(Layout.ID, firstId, rows));
  }

  /** Adds a tombstone for each of a query's rows that is in a file. They have their own names. */
  void bury(String rows) {
    long count =
        session.update(
            "INSERT INTO %1$s SELECT %2$s, -%3$s, %6$s FROM (%4$s) WHERE %3$s < %5$s"
                .formatted(table, layout.ownNames(), Layout.ID, rows, firstId, batch));
    appended += count;
    tombstones += count;
  }

  void deleteBelow(String column, long bound) {
    String below = Layout.stored(column) + " < " + bound;
    if (tombstones > 0) {
      tombstones -= deleteWhere(below + " AND " + Layout.ID + " < 0");
    }
    if (stored() > 0) {
      deleteWhere(below);
    }
  }

  /** Starts anew with a query's stored rows, which get new ids, and its tombstones. */
  void replace(String query, boolean mayHaveTombstones) {
    String next = bench.freeName();
    long count =
        session.update(
            "CREATE TEMPORARY TABLE %1$s AS SELECT %2$s, CASE WHEN %3$s < 0 THEN %3$s END AS %3$s, 0 AS %5$s FROM (%4$s)"
                .formatted(next, layout.storedNames(), Layout.ID, query, BATCH));
    session.execute("DROP TABLE " + table);
    table = next;
    firstId += appended;
    appended = count;
    deleted = 0;
    batch = 0;
    tombstones =
        mayHaveTombstones
            ? session.number("SELECT count(%s) FROM %s".formatted(Layout.ID, table))
            : 0;
  }

  private long deleteWhere(String condition) {
    long count = session.update("DELETE FROM " + table + " WHERE " + condition);
    deleted += count;
    return count;
  }
}
