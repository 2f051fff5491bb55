package dev.tarn.engine.travel;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.lake.TableScan;
import dev.tarn.engine.lake.change.KeyRanges;
import dev.tarn.engine.lake.history.RowLog;
import dev.tarn.engine.lake.scan.FirstFiles;
import dev.tarn.engine.node.SettingType.Syntax;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.query.Result;
import dev.tarn.engine.sql.Scope;
import dev.tarn.engine.sql.SqlBinder;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.RowKey;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads one table at any of its versions, as one view of the lake has them. Safe to share. */
public final class TimeTravel {
  /** How many of a page's columns are used to skip files that cannot hold its rows' past. */
  private static final int PRUNING_COLUMNS = 3;

  private static final String PAGE = Sql.name("tarn:page");

  private final LakeView lake;
  private final TableName table;
  private final Path folder;
  private final Sessions sessions;

  /** Paths in a query start at {@code folder}. */
  public TimeTravel(
      LakeView view, TableName table, Path folder, Function<Cancellation, Session> sessions) {
    // A view of its own, since a view looks for damage in every version that it has been asked for.
    this.lake = view.on(view.branch());
    this.table = table;
    this.folder = folder;
    this.sessions = new Sessions(lake, sessions);
  }

  /**
   * The first rows of a version. Unless they are sorted, only the files that hold them are read.
   */
  public Rows rows(
      TableVersion version, RowRequest request, boolean newestFirst, Cancellation cancellation) {
    return sessions.get(
        cancellation, session -> page(version, request, newestFirst, session).rows());
  }

  /** The same rows, each with the commit that last changed it. */
  public TracedRows blame(
      TableVersion version, RowRequest request, boolean newestFirst, Cancellation cancellation) {
    RowLog log = lake.history(table).log(version, cancellation);
    return sessions.get(
        cancellation,
        session -> {
          Page page = page(version, request, newestFirst, session);
          List<Column> columns = page.rows().columns();
          session.execute(
              "CREATE TEMP TABLE %s AS %s".formatted(PAGE, page.result().limited(request).query()));
          RowFilter filter =
              new RowFilter.All(
                  columns.stream()
                      .limit(PRUNING_COLUMNS)
                      .map(
                          column ->
                              KeyRanges.of(
                                  session, column, PAGE, Sql.name(column.name()), column.type()))
                      .toList());
          String blamed = log.blame(filter, Optional.of(PAGE), newestFirst);
          List<TracedRow> rows = new ArrayList<>();
          new Result(session, log.blameColumns(), blamed)
              .limited(request)
              .forEachText(
                  row -> {
                    List<@Nullable String> values = row.subList(0, columns.size());
                    rows.add(
                        new TracedRow(
                            TracedRow.Fate.KEPT,
                            values,
                            values,
                            Updates.snapshot(row, columns.size())));
                  });
          return new TracedRows(columns, rows, page.rows().more());
        });
  }

  /** The exact number of rows, which takes a query if the version has equality deletes. */
  public long count(TableVersion version, Cancellation cancellation) {
    TableScan scan = lake.scan(table, version);
    return lake.history(table)
        .count(version)
        .orElseGet(
            () ->
                sessions.get(
                    cancellation,
                    session ->
                        session.number("SELECT count(*) FROM (" + scan.sql(RowFilter.ANY) + ")")));
  }

  /**
   * What changed between two versions; without {@code from}, since the table was empty.
   *
   * @param key the columns to pair rows by, or none for the table's own key
   */
  public Comparison compare(Optional<TableVersion> from, TableVersion to, List<String> key) {
    return new Comparison(lake.history(table).diff(from, to, key), sessions);
  }

  /**
   * Every change up to a version of the rows that have some values, newest first. Under row ids,
   * these are the rows that have ever had them.
   *
   * @param values by column, each as text that casts to its type; empty for NULL
   */
  public TracedRows history(
      TableVersion version,
      RowKey key,
      Map<String, Optional<String>> values,
      int limit,
      Cancellation cancellation) {
    List<Column> columns = lake.scan(table, version).columns();
    RowLog log = lake.history(table).log(version, cancellation);
    List<Column> all = log.changeColumns(key);
    int type = all.size() - 4;
    List<TracedRow> rows = new ArrayList<>();
    sessions.run(
        cancellation,
        session -> {
          Wanted wanted = Wanted.of(table, columns, values, session);
          String query =
              "FROM (%s) %s ORDER BY %s DESC, %s LIMIT %s"
                  .formatted(
                      log.changes(key, wanted.filter()),
                      key.origin() == RowKey.Origin.ROW_IDS
                          ? "QUALIFY %1$s OR (_row_id IS NOT NULL AND bool_or(%1$s) OVER (PARTITION BY _row_id))"
                              .formatted(wanted.condition())
                          : "WHERE " + wanted.condition(),
                      Sql.name(all.get(type + 1).name()),
                      Updates.order(key, columns, Sql.name(all.get(type).name())),
                      2 * (limit + 1L));
          Result.small(session, all, query)
              .forEachText(new Updates(columns.size(), type, rows::add));
        });
    return TracedRows.first(columns, rows, limit);
  }

  /**
   * The first rows of a user's query, in which this table stands for one of its versions unless the
   * query names another. Only a query is taken, so nothing can be changed.
   *
   * @param others where the other tables are found
   */
  public Rows query(
      String text,
      TableVersion version,
      LakeView others,
      RowRequest request,
      Cancellation cancellation) {
    return sessions.get(
        cancellation,
        session -> {
          SqlBinder binder =
              new SqlBinder(
                  new Scope.Console(folder),
                  session,
                  new TablesAt(others, table, lake.scan(table, version)),
                  others::tables);
          String sql = "SELECT * FROM (" + binder.bind(text, Syntax.QUERY).standalone() + ")";
          return new Result(session, session.describe(sql), sql).first(request);
        });
  }

  /** Rows, and a query that starts with them. */
  private record Page(Result result, Rows rows) {}

  private Page page(
      TableVersion version, RowRequest request, boolean newestFirst, Session session) {
    TableScan scan = lake.scan(table, version);
    if (request.sort().isPresent()) {
      Result whole = new Result(session, scan.columns(), scan.sql(RowFilter.ANY));
      return new Page(whole, whole.first(request));
    }
    FirstFiles files = lake.history(table).firstFiles(version, newestFirst);
    for (long rows = request.limit() + 1L; ; rows *= 4) {
      Result start = new Result(session, scan.columns(), files.sql(rows));
      Rows found = start.first(request);
      if (found.more() || !files.hasMore()) {
        return new Page(start, found);
      }
    }
  }
}
