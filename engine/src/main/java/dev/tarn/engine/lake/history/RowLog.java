package dev.tarn.engine.lake.history;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.scan.Difference;
import dev.tarn.engine.lake.scan.Lifetimes;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.RowKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.iceberg.Snapshot;

/**
 * What each commit up to a snapshot did to the table's rows, and which commit last changed each.
 * Rows are compared by their values, in that snapshot's columns, so rewriting one is no change.
 */
public final class RowLog {
  private static final String BORN = Sql.name(Lifetimes.BORN);
  private static final String DIED = Sql.name(Lifetimes.DIED);
  private static final String FILE = Sql.name(Scanner.FILE);
  private static final String POSITION = Sql.name(Scanner.POSITION);
  private static final String COMMIT = "tarn:commit";
  private static final String COPY = Sql.name("tarn:copy");
  private static final String SIGN = Sql.name("tarn:sign");

  private final TableState state;
  private final Scanner scanner;
  private final Cancellation cancellation;
  private final List<Column> values;

  public RowLog(TableState state, Scanner scanner, Cancellation cancellation) {
    this.state = state;
    this.scanner = scanner;
    this.cancellation = cancellation;
    this.values = TypeMapping.columns(state.schema().asStruct());
  }

  /**
   * As {@link RowDiff#columns}, and then the commit's place in the history, its id and its time.
   */
  public List<Column> changeColumns(RowKey key) {
    return Stream.concat(pairing(key).columns().stream(), commitColumns().stream()).toList();
  }

  /** A query that holds at least every change of a row that passes {@code filter}. */
  public String changes(RowKey key, RowFilter filter) {
    Pairing pairing = pairing(key);
    Lifetimes lives = new Lifetimes(state, scanner, pairing.safe(filter), cancellation);
    List<String> names = new ArrayList<>(Column.names(pairing.columns()));
    names.removeLast();
    String signed = events(Sql.names(names), pairing.type(), "(" + lives.sql() + ")");
    names.add(COMMIT);
    return withCommits(
        pairing.columns(), pairing.sql(Difference.net(names, pairing.type(), signed)), lives);
  }

  /** The table's columns, and then the commit's place in the history, its id and its time. */
  public List<Column> blameColumns() {
    return Stream.concat(values.stream(), commitColumns().stream()).toList();
  }

  /**
   * A query that holds at least the live rows that pass {@code filter}, in the table's order or
   * with the newest commit's files first. Of equal rows, the first to come is the last to go.
   *
   * @param among a relation with the table's columns, to whose rows the work is limited
   */
  public String blame(RowFilter filter, Optional<String> among, boolean newestFirst) {
    Lifetimes lives = new Lifetimes(state, scanner, filter, cancellation);
    String stored =
        "FROM (%s) AS stored".formatted(lives.sql())
            + among
                .map(rows -> " SEMI JOIN %s AS wanted ON %s".formatted(rows, same("wanted")))
                .orElse("");
    String order = "%s%s, %s".formatted(newestFirst ? BORN + " DESC, " : "", FILE, POSITION);
    String blamed =
        lives.onlyGrew()
            ? "SELECT *, %s AS %s %s".formatted(BORN, Sql.name(COMMIT), stored)
            : lastArrivals(stored);
    return withCommits(values, blamed, lives) + " ORDER BY " + order;
  }

  /** The n-th copy of a row is blamed on the last commit that took the count of copies up to n. */
  private String lastArrivals(String stored) {
    String names = Sql.names(Column.names(values));
    return """
    WITH lives AS MATERIALIZED (%1$s),
    nets AS (SELECT %2$s, %3$s, CAST(sum(%4$s) AS BIGINT) AS %4$s FROM (%5$s) GROUP BY ALL),
    counts AS (SELECT *, CAST(sum(%4$s) OVER (PARTITION BY %2$s ORDER BY %3$s) AS BIGINT) AS %6$s
               FROM nets WHERE %4$s <> 0),
    arrivals AS (
      SELECT %2$s, %6$s, max(%3$s) AS %3$s FROM (
        SELECT %2$s, %3$s, unnest(generate_series(%6$s - %4$s + 1, %6$s)) AS %6$s FROM counts WHERE %4$s > 0)
      GROUP BY ALL)
    SELECT stored.*, arrivals.%3$s
    FROM (SELECT *, row_number() OVER (PARTITION BY %2$s ORDER BY %7$s, %8$s) AS %6$s
          FROM lives WHERE %9$s IS NULL) AS stored
    JOIN arrivals ON %10$s AND stored.%6$s = arrivals.%6$s\
    """
        .formatted(
            stored,
            names,
            Sql.name(COMMIT),
            SIGN,
            events(names, SIGN, "lives"),
            COPY,
            FILE,
            POSITION,
            DIED,
            same("arrivals"));
  }

  /** Each row with 1 at the commit that wrote it, and with -1 at the one that removed it. */
  private static String events(String names, String sign, String lives) {
    return "FROM (SELECT %s, unnest([%s, %s]) AS %s, unnest([1, -1]) AS %s FROM %s) WHERE %4$s IS NOT NULL"
        .formatted(names, BORN, DIED, Sql.name(COMMIT), sign, lives);
  }

  private String same(String relation) {
    return values.stream()
        .map(
            column ->
                "stored.%s IS NOT DISTINCT FROM %s.%1$s"
                    .formatted(Sql.name(column.name()), relation))
        .collect(joining(" AND "));
  }

  private Pairing pairing(RowKey key) {
    return new Pairing(values, key, List.of(COMMIT));
  }

  private List<Column> commitColumns() {
    return List.of(
        new Column(Column.freeName(values, "_commit"), DataType.Simple.INTEGER),
        new Column(Column.freeName(values, "_snapshot_id"), DataType.Simple.BIGINT),
        new Column(Column.freeName(values, "_committed_at"), DataType.Simple.TIMESTAMPTZ));
  }

  /** Commits count from 1. One that has expired is 0, with no id and no time. */
  private String withCommits(List<Column> columns, String rows, Lifetimes lives) {
    List<String> names = Column.names(commitColumns());
    return "SELECT %s, %s + 1 AS %s, %s AS %s, make_timestamptz(1000 * %s) AS %s FROM (%s)"
        .formatted(
            Sql.names(Column.names(columns)),
            Sql.name(COMMIT),
            Sql.name(names.get(0)),
            ofCommit(lives, Snapshot::snapshotId),
            Sql.name(names.get(1)),
            ofCommit(lives, Snapshot::timestampMillis),
            Sql.name(names.get(2)),
            rows);
  }

  private static String ofCommit(Lifetimes lives, ToLongFunction<Snapshot> number) {
    return "CAST('%s' AS BIGINT[])[%s + 1]"
        .formatted(lives.line().stream().map(number::applyAsLong).toList(), Sql.name(COMMIT));
  }
}
