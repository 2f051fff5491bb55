package dev.tarn.engine.stream.view;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.StateTable;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.sql.Expression;
import dev.tarn.engine.stream.partial.Partials;
import dev.tarn.engine.stream.state.Arrivals;
import dev.tarn.engine.stream.state.Contents;
import dev.tarn.engine.stream.state.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * One row of each group of a stream's repeats. The columns {@code by} are the output's key.
 *
 * @param by spelt as the input spells them
 * @param order items of an ORDER BY, which are known to bind; ties go by arrival
 */
public record Deduplication(Input input, List<String> by, List<String> order, boolean keepsLast) {
  /**
   * An operator whose work in a step follows the groups that changed.
   *
   * @return empty if the order depends on more than each row, so that all must be {@link Recompute
   *     recomputed}
   */
  public Optional<Operator> operator(Session session) {
    for (String item : order) {
      if (!Expression.ofOrdering(item, session).isSelfContained(List.of(input))) {
        return Optional.empty();
      }
    }
    boolean isSettledAtOnce =
        (order.isEmpty() && !keepsLast) || by.containsAll(Column.names(input.columns()));
    return Optional.of(
        isSettledAtOnce && !input.edge().withdraws()
            ? new FirstSeen(
                new Keys(by),
                new Output(input.columns(), new Edge(EdgeKind.APPEND_ONLY, by, false)))
            : new Best(this, new Output(input.columns(), Edge.changing(by))));
  }

  /** Passes on the first row with each key, and remembers only the keys. */
  private record FirstSeen(Keys key, Output output) implements View {
    @Override
    public Upkeep start(Workbench bench) {
      List<Column> columns =
          key.names().stream()
              .map(name -> Column.find(output.columns(), name).orElseThrow())
              .toList();
      StateTable seen = bench.table("seen", new StateTable.Shape(columns, key.names()));
      return (flows, _, _) -> {
        Flow flow = flows.getFirst();
        if (flow.isEmpty()) {
          return flow;
        }
        String rows = bench.atRest(flow).rows();
        Workbench.Held first =
            bench.hold(
                """
                SELECT %s FROM (%s) AS fresh ANTI JOIN (%s) AS seen ON %s
                QUALIFY row_number() OVER (%s ORDER BY %s) = 1
                """
                    .formatted(
                        Keys.of(output.columns()).and(Carried.of(Carried.PLACE, Carried.TIME, "1")),
                        rows,
                        seen.matching(key.in(rows)),
                        key.alike("fresh", "seen"),
                        key.partitionBy(),
                        Carried.PLACE));
        if (first.count() > 0) {
          seen.add(key.in(first.rows()));
        }
        return first.flow(flow.watermarks());
      };
    }
  }

  /** Keeps each key's best row, and the others too if that may be withdrawn. */
  private record Best(Deduplication plan, Output output) implements View {
    @Override
    public Upkeep start(Workbench bench) {
      Keys key = new Keys(plan.by);
      KeyedResult result = new KeyedResult(bench, output.columns(), List.of(Partials.ARRIVAL), key);
      if (plan.input.edge().withdraws()) {
        Contents rows = new Contents(bench.part("input"), output.columns(), true, plan.by, true);
        return (flows, _, changes) -> {
          Contents.Change change = rows.apply(flows.getFirst());
          String keys = key.in(change.signed());
          return change.count() == 0
              ? changes.none()
              : result.replace(keys, _ -> best(rows.table().matching(keys)), changes);
        };
      }
      Arrivals arrivals = new Arrivals(bench);
      return (flows, _, changes) -> {
        if (flows.getFirst().isEmpty()) {
          return changes.none();
        }
        String fresh = bench.hold(best(arrivals.number(flows.getFirst()))).rows();
        return result.replace(key.in(fresh), old -> best(fresh + " UNION ALL " + old), changes);
      };
    }

    private String best(String rows) {
      List<String> order = new ArrayList<>(plan.order);
      order.add(Arrivals.COLUMN);
      String partition = new Keys(plan.by).partitionBy();
      String wanted = plan.keepsLast ? "count(*) OVER (" + partition + ")" : "1";
      if (plan.keepsLast && plan.order.isEmpty()) {
        order = List.of(Arrivals.COLUMN + " DESC");
        wanted = "1";
      }
      return "SELECT %s FROM (%s) AS %s QUALIFY row_number() OVER (%s ORDER BY %s) = %s"
          .formatted(
              Keys.of(output.columns()).and(Arrivals.COLUMN, Carried.TIME),
              rows,
              plan.input.sql(),
              partition,
              String.join(", ", order),
              wanted);
    }
  }
}
