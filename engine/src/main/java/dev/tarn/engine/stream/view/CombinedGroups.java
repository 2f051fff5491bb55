package dev.tarn.engine.stream.view;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.stream.partial.Partials;
import dev.tarn.engine.stream.state.Arrivals;
import dev.tarn.engine.stream.state.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Aggregates that keep only partial results for each group, and none of its rows. */
record CombinedGroups(Input input, Keys key, Partials partials, Output output) implements View {
  private static final Column SIZE = new Column("tarn:size", DataType.Simple.BIGINT);

  @Override
  public Upkeep start(Workbench bench) {
    Grouping.requireKeptAs("partial results", bench);
    List<Column> hidden = new ArrayList<>(partials.columns());
    hidden.add(SIZE);
    KeyedResult result = new KeyedResult(bench, output.columns(), hidden, key);
    Arrivals arrivals = new Arrivals(bench);
    String stored = key.and(Keys.of(hidden).and(Carried.TIME));
    boolean isGlobal = key.names().isEmpty();
    return (flows, step, changes) -> {
      Flow flow = flows.getFirst();
      if (flow.isEmpty() && !(isGlobal && result.isEmpty())) {
        return changes.none();
      }
      Workbench.Held groups =
          bench.hold(ofRows(partials.needsArrival() ? arrivals.number(flow) : flow.rows()));
      return groups.count() == 0
          ? changes.none()
          : result.replace(
              key.in(groups.rows()),
              old ->
                  finished(
                      "%s UNION ALL SELECT %s FROM (%s)".formatted(groups.rows(), stored, old),
                      changes.time(step)),
              changes);
    };
  }

  private String ofRows(String rows) {
    String size = input.edge().withdraws() ? "sum(" + Carried.SIGN + ")" : "count(*)";
    return "SELECT %s FROM (%s) AS %s %s"
        .formatted(
            items(partials.ofRows(), size, "max(" + Carried.TIME + ")"),
            rows,
            input.sql(),
            key.groupBy());
  }

  /** A group without rows is gone, unless it is the only one that there can be. */
  private String finished(String parts, long fallback) {
    String size = Sql.name(SIZE.name());
    String time = "coalesce(max(%s), %s)".formatted(Carried.TIME, fallback);
    return "SELECT %s FROM (SELECT %s FROM (%s) %s)%s"
        .formatted(
            String.join(", ", Stream.concat(Stream.of("*"), partials.finished().stream()).toList()),
            items(partials.merged(), "sum(" + size + ")", time),
            parts,
            key.groupBy(),
            key.names().isEmpty() ? "" : " WHERE " + size + " > 0");
  }

  private String items(List<String> parts, String size, String time) {
    List<String> items = new ArrayList<>(parts);
    items.add("CAST(%s AS BIGINT) AS %s".formatted(size, Sql.name(SIZE.name())));
    items.add(time + " AS " + Carried.TIME);
    return key.and(String.join(", ", items));
  }
}
