package dev.tarn.engine.stream.view;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.StateTable;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.stream.state.Contents;
import dev.tarn.engine.stream.state.Keys;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A view's present result, with at most one row for each key. */
final class KeyedResult {
  private static final String IS_SAME = Sql.name("tarn:same");

  private final Workbench bench;
  private final Keys key;
  private final Keys shown;
  private final Keys stored;
  private final StateTable table;

  /** A stored row has the {@code columns}, then the {@code hidden} ones, then its event time. */
  KeyedResult(Workbench bench, List<Column> columns, List<Column> hidden, Keys key) {
    List<Column> all =
        Stream.of(columns, hidden, List.of(Contents.TIME)).flatMap(List::stream).toList();
    this.bench = bench;
    this.key = key;
    this.shown = Keys.of(columns);
    this.stored = Keys.of(all);
    this.table = bench.table("result", new StateTable.Shape(all, key.names()));
  }

  boolean isEmpty() {
    return table.size() == 0;
  }

  /**
   * Replaces the rows with some keys, and gives the difference.
   *
   * @param next makes a query for those keys' new stored rows of one for their old ones
   */
  Flow replace(String keys, UnaryOperator<String> next, NetChanges changes) {
    StateTable.Rows old = table.take(keys);
    String fresh = "SELECT %s FROM (%s)".formatted(stored.and(), next.apply(old.query()));
    if (old.count() == 0) {
      StateTable.Rows added = table.append(fresh);
      return changes.flow(new Contents.Change(added, old).signed(), added.count());
    }
    String paired =
        bench
            .hold(
                """
                SELECT fresh.* REPLACE (coalesce(stale.%1$s, fresh.%1$s) AS %1$s), stale.%1$s IS NOT NULL AS %2$s
                FROM (%3$s) AS fresh LEFT JOIN (%4$s) AS stale ON %5$s
                """
                    .formatted(
                        Carried.TIME, IS_SAME, fresh, old.query(), shown.alike("fresh", "stale")))
            .rows();
    table.add("SELECT " + stored.and() + " " + paired);
    Workbench.Held difference =
        bench.hold(
            """
            SELECT %1$s, -1 AS %2$s FROM (%3$s) AS stale ANTI JOIN (%4$s WHERE %5$s) AS fresh ON %6$s
            UNION ALL SELECT %1$s, 1 %4$s WHERE NOT %5$s
            """
                .formatted(
                    shown.and(Carried.TIME),
                    Carried.SIGN,
                    old.query(),
                    paired,
                    IS_SAME,
                    key.alike("fresh", "stale")));
    return changes.flow(difference.rows(), difference.count());
  }
}
