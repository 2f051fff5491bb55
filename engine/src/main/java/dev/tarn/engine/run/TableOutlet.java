package dev.tarn.engine.run;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.StateTable;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.state.Contents;
import dev.tarn.engine.stream.state.Workshop;
import dev.tarn.engine.table.TableWrite;
import dev.tarn.engine.table.Topic;
import java.util.List;
import java.util.Optional;

/**
 * A stream's rows on their way into a table. Those of one checkpoint are gathered, and written
 * together.
 */
final class TableOutlet {
  /** So many rows make a file worth having, and are not copied on their way to it. */
  private static final long ROWS_WORTH_A_FILE = 200_000;

  private static final String ARRIVAL = Sql.name("tarn:arrival");
  private static final String NET = Sql.name("tarn:net");

  private final TableWrite write;
  private final List<Column> columns;
  private final Edge edge;
  private final Workshop workshop;
  private final Session session;
  private final Writer writer;
  private final Optional<Contents> whole;

  /** The keys that stand, where nothing says that the input has only one row for each. */
  private final Optional<StateTable> taken;

  private final String buffer;
  private long buffered;
  private long arrivals;
  private double lastShare = 1;
  private boolean hasChanged;
  private boolean mustWrite;
  private boolean replacesAll;

  /** Stages a write in the coming checkpoint. */
  interface Writer {
    /** Returns the number of rows. */
    long write(TableWrite write, List<Column> columns, String query);
  }

  /** Keeps the whole result on {@code bench} if that overwrites the table at each checkpoint. */
  TableOutlet(
      TableWrite write,
      List<Column> columns,
      Edge edge,
      Workshop workshop,
      Workbench bench,
      Writer writer) {
    this.write = write;
    this.columns = columns;
    this.edge = edge;
    this.workshop = workshop;
    this.session = workshop.session();
    this.writer = writer;
    this.whole =
        write.mode() == TableWrite.Mode.OVERWRITE
            ? Optional.of(new Contents(bench, columns, edge))
            : Optional.empty();
    this.taken =
        write.mode() == TableWrite.Mode.UPSERT && !isInOrder(write.key())
            ? Optional.of(
                bench.table(
                    "keys",
                    new StateTable.Shape(
                        write.key().stream()
                            .map(name -> Column.find(columns, name).orElseThrow())
                            .toList(),
                        write.key())))
            : Optional.empty();
    this.buffer = workshop.keep(arrived(Sql.noRows(Carried.after(columns)))).table();
  }

  /**
   * Has the next checkpoint write the table even without rows.
   *
   * @param replacing whether the rows that it has are to go
   */
  void begin(boolean replacing) {
    mustWrite = true;
    replacesAll = replacing;
  }

  void take(Flow flow) {
    if (flow.isEmpty()) {
      return;
    }
    if (whole.isPresent()) {
      whole.get().apply(flow);
      hasChanged = true;
    } else if (write.mode() == TableWrite.Mode.APPEND
        && write.topic().isEmpty()
        && flow.guess() >= ROWS_WORTH_A_FILE
        && isDense()) {
      long before = buffered;
      long rows =
          stage(
              write,
              "SELECT %s FROM %s UNION ALL %s"
                  .formatted(names(), buffer, Carried.without(flow.rows())));
      lastShare = (double) (rows - before) / flow.guess();
    } else {
      long rows = session.update("INSERT INTO " + buffer + " " + arrived(flow.rows()));
      buffered += rows;
      lastShare = (double) rows / flow.guess();
      arrivals += flow.watermarks().extent();
      if (write.topic().isPresent() && buffered >= ROWS_WORTH_A_FILE) {
        flush();
      }
    }
  }

  /** Whether the nodes before keep many of their rows, as far as is known. */
  private boolean isDense() {
    return lastShare > 0.25;
  }

  /** Stages all that has been taken. */
  void flush() {
    if (whole.isPresent()) {
      if (hasChanged || mustWrite) {
        stage(write, whole.get().rows());
      }
    } else if (buffered > 0 || mustWrite) {
      if (write.mode() == TableWrite.Mode.UPSERT) {
        upsert();
      } else {
        stage(write, "FROM " + buffer);
      }
    }
  }

  /** The last change of each key decides. */
  private void upsert() {
    String key = Sql.names(write.key());
    String changes =
        isInOrder(write.key()) ? buffer : workshop.hold(netted(buffer, ARRIVAL)).table();
    String last =
        workshop
            .hold(
                "SELECT * FROM (SELECT %1$s, sum(%2$s) AS %3$s, max(%4$s * 2 + (%2$s > 0)::INTEGER) AS %4$s FROM %5$s GROUP BY %1$s)"
                    .formatted(key, Carried.SIGN, NET, ARRIVAL, changes))
            .table();
    if (edge.withdraws()) {
      String keys = "SELECT %s FROM %s WHERE %s".formatted(key, last, NET);
      refuse(keys + " > 1");
      taken.ifPresent(
          standing -> {
            refuse(standing.matching(keys + " > 0"));
            standing.remove(keys + " < 0");
            standing.add(keys + " > 0");
          });
    }
    boolean isUnique =
        session.number(
                "SELECT (SELECT count(*) FROM %s) - count(*) FROM %s".formatted(last, changes))
            == 0;
    String decided =
        isUnique
            ? changes
            : workshop
                .hold(
                    "SELECT DISTINCT ON (%s) b.* FROM %s AS b SEMI JOIN %s AS l ON b.%4$s * 2 + (b.%5$s > 0)::INTEGER = l.%4$s%6$s"
                        .formatted(
                            key,
                            changes,
                            last,
                            ARRIVAL,
                            Carried.SIGN,
                            write.key().stream()
                                .map(
                                    name ->
                                        " AND b.%1$s IS NOT DISTINCT FROM l.%1$s"
                                            .formatted(Sql.name(name)))
                                .collect(joining())))
                .table();
    String rows = "SELECT %s FROM %s WHERE %s".formatted(names(), decided, Carried.SIGN);
    stage(edge.withdraws() ? write.removing(rows + " < 0") : write, rows + " > 0");
  }

  private void refuse(String sharedKeys) {
    session.forEach(
        "SELECT CAST(row(%s) AS VARCHAR) FROM (%s) LIMIT 1"
            .formatted(Sql.names(write.key()), sharedKeys),
        row -> {
          throw TarnException.failed(
              "The input has more than one row with %s = %s, and %s keeps one for each key. Choose it with a deduplicate node, or add a column to the key."
                  .formatted(String.join(", ", write.key()), row.getString(1), write.table()));
        });
  }

  /**
   * Whether a row's withdrawal is sure to come before the row that takes its key. After a union,
   * say, it need not.
   */
  private boolean isInOrder(List<String> key) {
    return !edge.withdraws() || (!edge.key().isEmpty() && key.containsAll(edge.key()));
  }

  /** The changes that do not cancel out, with the withdrawals first. */
  private String netted(String rows, String order) {
    return """
    SELECT %1$s, CASE WHEN sum(%3$s) > 0 THEN max(%2$s) ELSE -1 END AS %2$s, CAST(sum(%3$s) AS INTEGER) AS %3$s
    FROM %4$s AS "tarn:changes" GROUP BY %1$s HAVING sum("tarn:changes".%3$s) <> 0\
    """
        .formatted(names(), order, Carried.SIGN, rows);
  }

  private long stage(TableWrite how, String query) {
    long rows =
        writer.write(
            replacesAll
                ? new TableWrite(
                    write.table(),
                    TableWrite.Mode.OVERWRITE,
                    write.partitionBy(),
                    write.properties())
                : how,
            write.topic().isPresent() ? session.describe(query) : columns,
            query);
    if (buffered > 0) {
      session.execute(
          "CREATE OR REPLACE TEMPORARY TABLE %1$s AS FROM %1$s LIMIT 0".formatted(buffer));
    }
    buffered = 0;
    arrivals = 0;
    hasChanged = false;
    mustWrite = false;
    replacesAll = false;
    return rows;
  }

  /** A topic takes rows in order, and a tombstone for each key that a step leaves withdrawn. */
  private String logged(String rows) {
    if (!edge.withdraws()) {
      return "SELECT %s FROM (%s) ORDER BY %s".formatted(names(), rows, Carried.PLACE);
    }
    List<String> key = write.topic().flatMap(Topic::key).orElseThrow();
    return """
    SELECT %1$s, %2$s < 0%3$s AS _tombstone FROM (%4$s) QUALIFY %2$s > 0
      OR row_number() OVER (PARTITION BY %5$s ORDER BY %6$s DESC, %2$s DESC) = 1 ORDER BY %6$s\
    """
        .formatted(
            Sql.names(Column.names(Topic.payload(columns))),
            Carried.SIGN,
            Column.find(columns, Topic.TOMBSTONE).isPresent() ? " OR _tombstone" : "",
            isInOrder(key) ? rows : netted("(" + rows + ")", Carried.PLACE),
            Sql.names(key),
            Carried.PLACE);
  }

  private String arrived(String rows) {
    if (write.topic().isPresent()) {
      return logged(rows);
    }
    return write.mode() == TableWrite.Mode.UPSERT
        ? "SELECT %s, %s + %s AS %s, %s FROM (%s)"
            .formatted(names(), arrivals, Carried.PLACE, ARRIVAL, Carried.SIGN, rows)
        : Carried.without(rows);
  }

  private String names() {
    return Sql.names(Column.names(columns));
  }
}
