package dev.tarn.engine.stream.window;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.StateTable;
import dev.tarn.engine.flow.Workbench;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rows of windows whose aggregates cannot be combined, by the piece that they came in. */
final class KeptRows {
  static final String PIECE = "tarn:piece";

  private static final String TIME = "tarn:event";
  private static final String WEIGHT = "tarn:weight";
  private static final String READER = Sql.name("tarn:reader");

  private final Workbench bench;
  private final List<Column> own;
  private final boolean isChanging;
  private final StateTable table;

  KeptRows(Workbench bench, List<Column> own, boolean isChanging) {
    this.bench = bench;
    this.own = own;
    this.isChanging = isChanging;
    List<Column> columns =
        new ArrayList<>(
            Relay.numbers(
                PIECE, TIME, WEIGHT, Measures.ARRIVAL.getFirst(), Measures.ARRIVAL.getLast()));
    columns.addAll(own);
    this.table = bench.table("rows", new StateTable.Shape(columns, List.of(PIECE)));
  }

  /** Adds a step's rows as the {@link Slicer} gives them, after so many places of earlier steps. */
  void add(String rows, long places) {
    table.add(
        "SELECT * REPLACE (CAST(%1$s AS BIGINT) AS %1$s, %2$s + %3$s AS %2$s) FROM (%4$s)"
            .formatted(Carried.SIGN, Carried.PLACE, places, rows));
  }

  /** What joins the rows of each change's pane to a relation of the changes. */
  String join(List<Emitter.Change> changes) {
    // A window's panes share one list of pieces, so that memory does not grow with their product.
    IdentityHashMap<Object, Integer> numbers = new IdentityHashMap<>();
    Map<Integer, Longs> lists = new HashMap<>();
    String readers =
        Relay.rows(
            bench,
            Relay.numbers("tarn:reader", "list", "length"),
            batch -> {
              for (Emitter.Change change : changes) {
                Longs pieces = change.pane().content().pieces();
                int list = numbers.computeIfAbsent(pieces.storage(), _ -> numbers.size());
                lists.merge(list, pieces, (a, b) -> a.size() >= b.size() ? a : b);
                Relay.row(batch, 0, batch.rows(), list, pieces.size());
              }
            });
    String members =
        Relay.rows(
            bench,
            Relay.numbers("list", "rank", PIECE),
            batch ->
                lists.forEach(
                    (list, pieces) -> {
                      for (int i = 0; i < pieces.size(); i++) {
                        Relay.row(batch, 0, list, i, pieces.get(i));
                      }
                    }));
    String piece = Sql.name(PIECE);
    String rows =
        """
        FROM (SELECT %1$s, %2$s FROM (%3$s) JOIN (%4$s) USING (list) WHERE rank < length)
          JOIN (%5$s) USING (%2$s)
        """
            .formatted(
                READER,
                piece,
                readers,
                members,
                table.around("SELECT " + piece + " FROM (" + members + ")"));
    if (isChanging) {
      // Of rows that are alike, withdrawals cancel the earliest.
      List<String> alike = new ArrayList<>(Column.names(own));
      alike.add(TIME);
      rows +=
          " QUALIFY %1$s > 0 AND row_number() OVER (PARTITION BY %2$s, %3$s, %1$s ORDER BY %4$s DESC, %5$s DESC) <= sum(%1$s) OVER (PARTITION BY %2$s, %3$s)"
              .formatted(
                  Sql.name(WEIGHT),
                  READER,
                  Sql.names(alike),
                  Sql.name(Measures.ARRIVAL.getFirst()),
                  Sql.name(Measures.ARRIVAL.getLast()));
    }
    return " JOIN (%s) ON %s = %s".formatted(rows, READER, Carried.PLACE);
  }

  /** The names of what {@link #join} gives that aggregates read. */
  List<String> readable() {
    return Stream.concat(Column.names(own).stream(), Measures.ARRIVAL.stream()).toList();
  }

  void remove(Longs pieces) {
    if (pieces.size() > 0) {
      table.remove(Relay.rows(bench, pieces));
    }
  }

  void removeBefore(long time) {
    table.removeBelow(TIME, time);
  }
}
