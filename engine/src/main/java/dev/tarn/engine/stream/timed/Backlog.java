package dev.tarn.engine.stream.timed;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.StateTable;
import dev.tarn.engine.flow.Workbench;
import java.util.HashMap;
import java.util.Map;

/**
 * Rows that are remembered until the watermark has passed them, found by key or by time. It knows
 * between which times they lie, and so runs no statement that cannot concern any.
 */
public final class Backlog {
  /** The column of each row's event time, which is {@link Carried#TIME}. */
  public static final Column TIME = new Column("tarn:time", DataType.Simple.BIGINT);

  /** Reading this many rows costs about as much as looking up one key. */
  private static final int ROWS_A_KEY = 4;

  private final Session session;
  private final StateTable.Shape shape;
  private final StateTable table;
  private final Map<Long, Long> firsts = new HashMap<>();
  private long earliest = Micros.END;
  private long latest = Micros.START;

  /** The shape has {@link #TIME} among its columns. */
  public Backlog(Workbench bench, String name, StateTable.Shape shape) {
    this.session = bench.session();
    this.shape = shape;
    this.table = bench.table(name, shape);
    if (table.size() > 0) {
      session.forEach(
          "SELECT min(%1$s), max(%1$s) FROM (%2$s)".formatted(Carried.TIME, table.all()),
          row -> {
            earliest = row.getLong(1);
            latest = row.getLong(2);
          });
    }
  }

  /** Its columns, as a select list. */
  public String columns() {
    return Sql.names(Column.names(shape.columns()));
  }

  /** A query for its columns of a query's rows. */
  public String project(String query) {
    return "SELECT %s FROM (%s)".formatted(columns(), query);
  }

  /** Adds a query's rows, whose times are from {@code first} to {@code last}. */
  public void add(String query, long first, long last) {
    table.add(project(query));
    earliest = Math.min(earliest, first);
    latest = Math.max(latest, last);
    firsts.clear();
  }

  /** Whether it may have rows from {@code from} to before {@code to}. */
  public boolean mayHave(long from, long to) {
    return table.size() > 0 && Math.max(from, earliest) < to && from <= latest;
  }

  /**
   * A query for the rows from {@code from} to before {@code to}, which holds until rows are
   * removed.
   */
  public String between(long from, long to) {
    return mayHave(from, to) ? during(table.all(), from, to) : Sql.noRows(shape.columns());
  }

  /** A query for exactly the rows with the keys that a query gives. */
  public String matching(String keys) {
    return shape.key().isEmpty() || table.size() == 0 ? table.all() : table.matching(keys);
  }

  /** As {@link #matching} for about {@code count} keys, with others too if that is cheaper. */
  public String near(String keys, long count) {
    return shape.key().isEmpty() || table.size() / ROWS_A_KEY <= count
        ? table.all()
        : table.around(keys);
  }

  /** Removes the rows that {@link #matching} gives. */
  public void remove(String keys) {
    if (shape.key().isEmpty()) {
      expire(Micros.END);
    } else if (table.size() > 0) {
      table.remove(keys);
      firsts.clear();
    }
  }

  /** Removes the rows before a time. */
  public void expire(long time) {
    if (mayHave(Micros.START, time)) {
      table.removeBelow(TIME.name(), time);
      firsts.clear();
    }
    earliest = table.size() == 0 ? Micros.END : Math.max(earliest, time);
  }

  /** The earliest time of a row that is not before {@code from}, or else the end of time. */
  public long first(long from) {
    if (!mayHave(from, Micros.END)) {
      return Micros.END;
    }
    if (firsts.size() > 2) {
      firsts.clear();
    }
    return firsts.computeIfAbsent(
        from,
        _ ->
            session.number(
                "SELECT coalesce(min(%s), %s) FROM (%s)"
                    .formatted(Carried.TIME, Micros.END, between(from, Micros.END))));
  }

  public long size() {
    return table.size();
  }

  /** A query's rows from {@code from} to before {@code to}. */
  public static String during(String query, long from, long to) {
    return "FROM (%1$s) WHERE %2$s >= %3$s AND %2$s < %4$s"
        .formatted(query, Carried.TIME, from, to);
  }
}
