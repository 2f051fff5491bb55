package dev.tarn.engine.query;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.JsonText;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.MaintenanceReport;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A query that has not run yet. Each way of reading it runs it once, in its session. */
public final class Result {
  private final Session session;
  private final List<Column> columns;
  private final String query;
  private final boolean isSmall;
  private boolean isFleeting;

  public Result(Session session, List<Column> columns, String query) {
    this(session, columns, query, false);
  }

  private Result(Session session, List<Column> columns, String query, boolean isSmall) {
    this.isSmall = isSmall;
    this.session = session;
    this.columns = List.copyOf(columns);
    this.query = query;
  }

  /** A few rows that are known already, each value as a CAST from text reads it. */
  static Result of(Session session, List<Column> columns, List<List<Optional<String>>> rows) {
    StringBuilder query = new StringBuilder(Sql.noRows(columns));
    String separator = " UNION ALL VALUES ";
    for (List<Optional<String>> row : rows) {
      query
          .append(separator)
          .append(
              IntStream.range(0, columns.size())
                  .mapToObj(
                      i ->
                          "CAST(%s AS %s)"
                              .formatted(
                                  row.get(i).map(Sql::text).orElse("NULL"),
                                  columns.get(i).type().sql()))
                  .collect(joining(", ", "(", ")")));
      separator = ", ";
    }
    return new Result(session, columns, query.toString(), true);
  }

  /** A report's totals and sentence, as one row. */
  public static Result of(Session session, MaintenanceReport report) {
    return of(
        session,
        MaintenanceReport.COLUMNS,
        List.of(report.row().stream().map(Optional::of).toList()));
  }

  /** A query with few enough rows to compute them all before the first is read. */
  public static Result small(Session session, List<Column> columns, String query) {
    return new Result(session, columns, query, true);
  }

  /** A query that holds only until it has been read, and so is kept whole if at all. */
  public static Result fleeting(Session session, List<Column> columns, String query) {
    Result result = new Result(session, columns, query);
    result.isFleeting = true;
    return result;
  }

  public String query() {
    return query;
  }

  public List<Column> columns() {
    return columns;
  }

  /** The same query, cut to the rows asked for. */
  public Result limited(RowRequest request) {
    String order =
        request
            .sort()
            .filter(sort -> Column.find(columns, sort.column()).isPresent())
            .map(
                sort ->
                    " ORDER BY "
                        + Sql.name(sort.column())
                        + (sort.descending() ? " DESC" : "")
                        + " NULLS LAST")
            .orElse("");
    return new Result(
        session,
        columns,
        "SELECT * FROM (" + query + ")" + order + " LIMIT " + request.limit(),
        true);
  }

  /** The same query without its first rows. */
  public Result after(long rows) {
    return new Result(session, columns, "SELECT * FROM (" + query + ") OFFSET " + rows, isSmall);
  }

  public Rows first(RowRequest request) {
    List<List<@Nullable String>> rows = new ArrayList<>();
    limited(new RowRequest(request.limit() + 1, request.sort())).forEachText(rows::add);
    boolean more = rows.size() > request.limit();
    return new Rows(columns, more ? rows.subList(0, request.limit()) : rows, more);
  }

  /** Streams the rows with each value as DuckDB prints it; null for NULL. */
  public void forEachText(Consumer<List<@Nullable String>> visitor) {
    String cells =
        columns.stream()
            .map(column -> "CAST(" + Sql.name(column.name()) + " AS VARCHAR)")
            .collect(joining(", "));
    read(
        cells,
        row -> {
          List<@Nullable String> values = new ArrayList<>(columns.size());
          for (int i = 1; i <= columns.size(); i++) {
            values.add(row.getString(i));
          }
          visitor.accept(values);
        });
  }

  /** Streams the rows as JSON objects. */
  public void forEachJson(Consumer<String> visitor) {
    read(JsonText.object(columns), row -> visitor.accept(row.getString(1)));
  }

  /** Runs the query, and keeps its rows for after the script has ended. */
  public KeptResult keep() {
    if (!isSmall) {
      return new KeptResult(session, columns, query, isFleeting);
    }
    // These may be the report of a commit, which a cancellation comes too late to undo.
    try (Session steady = session.sibling(new Cancellation())) {
      return new KeptResult(steady, columns, query, false);
    }
  }

  /** Runs the query only to see that it does not fail. */
  public void discard() {
    read("*", _ -> {});
  }

  private void read(String cells, Session.RowVisitor visitor) {
    String sql = "SELECT " + cells + " FROM (" + query + ")";
    if (isSmall) {
      session.forEach(sql, visitor);
    } else {
      session.stream(sql, visitor);
    }
  }
}
