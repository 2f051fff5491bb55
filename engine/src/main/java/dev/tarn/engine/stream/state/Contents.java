package dev.tarn.engine.stream.state;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.StateTable;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.stream.partial.Partials;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The table that an edge's rows have come to: all that were added and not withdrawn. Each is stored
 * with its event time and, if their order is kept, its {@link Arrivals number}. Of equal rows, a
 * withdrawal takes the earliest.
 */
public final class Contents {
  /** The carried event time, as a column of a state table. */
  public static final Column TIME = new Column("tarn:time", DataType.Simple.BIGINT);

  private static final String COPIES = Sql.name("tarn:copies");

  private final Workbench bench;
  private final boolean withdraws;
  private final Keys own;
  private final Keys key;
  private final Optional<Arrivals> arrivals;
  private final StateTable table;
  private final StateTable.Rows none;

  /** What a step did to the stored rows. Unless their order is kept, no row is among both. */
  public record Change(StateTable.Rows added, StateTable.Rows removed) {
    public long count() {
      return added.count() + removed.count();
    }

    /** A query for both kinds, with the carried sign after them. */
    public String signed() {
      String plus = "SELECT *, 1 AS %s FROM (%s)".formatted(Carried.SIGN, added.query());
      return removed.count() == 0
          ? plus
          : "%s UNION ALL SELECT *, -1 FROM (%s)".formatted(plus, removed.query());
    }
  }

  /** Keeps an edge's rows in order. Takes {@code bench} for itself. */
  public Contents(Workbench bench, List<Column> own, Edge edge) {
    this(bench, own, edge.withdraws(), identity(own, edge), true);
  }

  /**
   * Keeps some of an edge's columns. Takes {@code bench} for itself.
   *
   * @param key those of them by which rows are looked up
   */
  public Contents(
      Workbench bench, List<Column> own, boolean withdraws, List<String> key, boolean keepsOrder) {
    this.bench = bench;
    this.withdraws = withdraws;
    this.own = Keys.of(own);
    this.key = new Keys(key);
    this.arrivals = keepsOrder ? Optional.of(new Arrivals(bench)) : Optional.empty();
    List<Column> stored = new ArrayList<>(own);
    stored.add(TIME);
    arrivals.ifPresent(_ -> stored.add(Partials.ARRIVAL));
    this.table = bench.table("rows", new StateTable.Shape(stored, key));
    this.none = new StateTable.Rows(Sql.noRows(stored), 0);
  }

  /** The columns by which a withdrawal best finds its row. */
  public static List<String> identity(List<Column> own, Edge edge) {
    return !edge.withdraws() ? List.of() : edge.key().isEmpty() ? Column.names(own) : edge.key();
  }

  /** Takes a step's rows, which may have more columns than are kept. */
  public Change apply(Flow flow) {
    if (flow.isEmpty()) {
      return new Change(none, none);
    }
    if (arrivals.isEmpty()) {
      return withdraws
          ? net(flow.rows())
          : new Change(
              table.append("SELECT %s FROM (%s)".formatted(own.and(Carried.TIME), flow.rows())),
              none);
    }
    String rows = arrivals.get().number(withdraws ? bench.atRest(flow) : flow);
    String added = "SELECT %s FROM (%s)".formatted(own.and(Carried.TIME, Arrivals.COLUMN), rows);
    if (!withdraws) {
      return new Change(table.append(added), none);
    }
    return new Change(
        table.append(added + " WHERE " + Carried.SIGN + " > 0"),
        remove(
            "SELECT %s FROM (%s) WHERE %s < 0 %s"
                .formatted(own.and("count(*) AS " + COPIES), rows, Carried.SIGN, own.groupBy())));
  }

  /**
   * Changes rows that are kept in no order into those of a query.
   *
   * @param time the event time of those that are new
   */
  public Change replace(String query, long time) {
    return net(
        "SELECT %s FROM (%s) UNION ALL SELECT *, -1 FROM (%s)"
            .formatted(
                own.and(
                    "CAST(%s AS BIGINT) AS %s".formatted(time, Carried.TIME),
                    "1 AS " + Carried.SIGN),
                query,
                table.all()));
  }

  /** The stored rows, which only this changes. */
  public StateTable table() {
    return table;
  }

  /** A query for the rows, in their order if that is kept, which holds until the next change. */
  public String rows() {
    return "SELECT %s FROM (%s)%s"
        .formatted(
            own.and(), table.all(), arrivals.isEmpty() ? "" : " ORDER BY " + Arrivals.COLUMN);
  }

  private Change net(String signed) {
    Workbench.Held net =
        bench.hold(
            "SELECT %1$s FROM (%2$s) %3$s HAVING sum(%4$s) <> 0"
                .formatted(
                    own.and(
                        "max(%1$s) FILTER (%2$s > 0) AS %1$s".formatted(Carried.TIME, Carried.SIGN),
                        "CAST(sum(%s) AS BIGINT) AS %s".formatted(Carried.SIGN, COPIES)),
                    signed,
                    own.groupBy(),
                    Carried.SIGN));
    if (net.count() == 0) {
      return new Change(none, none);
    }
    StateTable.Rows removed =
        remove(
            "SELECT * REPLACE (-%1$s AS %1$s) FROM (%2$s WHERE %1$s < 0)"
                .formatted(COPIES, net.rows()));
    return new Change(
        table.append(
            "SELECT %s FROM (SELECT *, unnest(range(%s)) %s)"
                .formatted(own.and(Carried.TIME), COPIES, net.rows())),
        removed);
  }

  /** Removes so many copies of each row as a query says. */
  private StateTable.Rows remove(String copies) {
    return table.take(
        key.in(copies),
        rows ->
            """
            SELECT * EXCLUDE (%1$s) FROM (
              SELECT kept.*, gone.%1$s FROM (%2$s) AS kept JOIN (%3$s) AS gone ON %4$s)
            QUALIFY row_number() OVER (%5$s ORDER BY %6$s) <= %1$s
            """
                .formatted(
                    COPIES,
                    rows,
                    copies,
                    own.alike("kept", "gone"),
                    own.partitionBy(),
                    arrivals.isEmpty() ? Carried.TIME : Arrivals.COLUMN));
  }
}
