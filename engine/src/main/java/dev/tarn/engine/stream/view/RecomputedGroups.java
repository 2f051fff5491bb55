package dev.tarn.engine.stream.view;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.stream.state.Arrivals;
import dev.tarn.engine.stream.state.Contents;
import dev.tarn.engine.stream.state.Keys;
import java.util.List;

/**
 * Aggregates of any kind, computed anew from the rows of each group that a step changes.
 *
 * @param items the computed columns, for a select list
 * @param kept the columns that those need
 */
record RecomputedGroups(
    Input input,
    Keys key,
    List<String> items,
    List<Column> kept,
    boolean followsOrder,
    Output output)
    implements View {
  @Override
  public Upkeep start(Workbench bench) {
    Grouping.requireKeptAs("rows", bench);
    Contents rows =
        new Contents(
            bench.part("input"), kept, input.edge().withdraws(), key.names(), followsOrder);
    KeyedResult result = new KeyedResult(bench, output.columns(), List.of(), key);
    boolean isGlobal = key.names().isEmpty();
    return (flows, step, changes) -> {
      Contents.Change change = rows.apply(flows.getFirst());
      if (change.count() == 0 && !(isGlobal && result.isEmpty())) {
        return changes.none();
      }
      String keys = isGlobal ? "SELECT NULL" : key.in(change.signed());
      String groups =
          "SELECT %s FROM (%s%s) AS %s %s"
              .formatted(
                  key.and(
                      String.join(", ", items),
                      "coalesce(max(%1$s), %2$s) AS %1$s"
                          .formatted(Carried.TIME, changes.time(step))),
                  rows.table().matching(keys),
                  followsOrder ? " ORDER BY " + Arrivals.COLUMN : "",
                  input.sql(),
                  key.groupBy());
      return result.replace(keys, _ -> groups, changes);
    };
  }
}
