package dev.tarn.engine.stream.view;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Keeper;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.Expression;
import dev.tarn.engine.stream.partial.Partials;
import dev.tarn.engine.stream.state.Arrivals;
import dev.tarn.engine.stream.state.Keys;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Aggregates of a stream's groups. The output has the columns {@code by}, which are its key, and
 * then the computed ones.
 *
 * @param by spelt as the input spells them
 * @param compute each column's name and SQL, in order, which is known to bind
 */
public record Grouping(Input input, List<String> by, Map<String, String> compute) {
  /**
   * An operator whose work in a step follows the groups that changed.
   *
   * @return empty if a column depends on more than its group, so that all must be {@link Recompute
   *     recomputed}
   */
  public Optional<Operator> operator(Session session) {
    Map<String, Expression> parsed = Selection.parse(compute, session);
    if (!parsed.values().stream().allMatch(each -> each.isSelfContained(List.of(input)))) {
      return Optional.empty();
    }
    Keys key = new Keys(by);
    String query =
        "SELECT %s FROM %s %s"
            .formatted(
                key.and(Selection.items(compute).toArray(String[]::new)),
                input.sql(),
                key.groupBy());
    Output output =
        new Output(Selection.describe(query, List.of(input), session), Edge.changing(by));
    Optional<Partials> partials =
        Partials.of(input, by, compute, input.edge().withdraws(), session);
    if (partials.isPresent()) {
      return Optional.of(new CombinedGroups(input, key, partials.get(), output));
    }
    boolean followsOrder = parsed.values().stream().anyMatch(Expression::followsOrder);
    Map<String, String> ordered = new LinkedHashMap<>(compute);
    parsed.forEach(
        (name, expression) -> {
          if (expression.followsOrder()) {
            ordered.put(name, expression.inOrderOf(Arrivals.COLUMN).sql());
          }
        });
    // Only the whole of a row tells where in the order a withdrawal belongs.
    List<Column> kept =
        followsOrder && input.edge().withdraws()
            ? input.columns()
            : Selection.needed(input, List.of(input), parsed.values(), by);
    return Optional.of(
        new RecomputedGroups(input, key, Selection.items(ordered), kept, followsOrder, output));
  }

  /**
   * Refuses state that was kept the other way, as when a summed column has widened to a float. The
   * name of the {@code way} is part of the stored format.
   */
  static void requireKeptAs(String way, Workbench bench) {
    Workbench own = bench.part("way");
    Saved saved = new Saved(way, List.of());
    if (!own.saved().equals(Saved.NOTHING) && !own.saved().equals(saved)) {
      throw TarnException.failed(
          "A column's type has changed since the checkpoint, so that its aggregate needs rows which"
              + " were not kept. Give the column its type where it is read, and start over with"
              + " --reset.");
    }
    own.keep(
        new Keeper() {
          @Override
          public Saved save() {
            return saved;
          }
        });
  }
}
