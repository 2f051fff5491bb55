package dev.tarn.engine.stream.sql;

import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeType;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * A query that needs no memory of earlier steps: a row-wise one over one stream, which passes on
 * the {@link Carried} columns, or any over bounded inputs.
 *
 * @param isSteady whether it gives the same rows each time that it is run
 */
record Stateless(String query, List<Input> inputs, Output output, boolean isSteady)
    implements Operator {
  @Override
  public Map<String, Output> outputs() {
    return Map.of(NodeType.MAIN, output);
  }

  @Override
  public Running open(Workbench bench) {
    return (flows, _) -> Map.of(NodeType.MAIN, step(flows, bench));
  }

  private Flow step(List<Flow> flows, Workbench bench) {
    for (int i = 0; i < inputs.size(); i++) {
      if (inputs.get(i).edge().isStream()) {
        Flow stream = flows.get(i);
        if (stream.isEmpty()) {
          return Flow.empty(output.columns(), stream.watermarks());
        }
        Flow rows =
            Flow.computed(() -> bench.scoped(over(flows)), stream.guess(), stream.watermarks());
        return isSteady ? rows : bench.atRest(rows);
      }
    }
    Workbench.Held rows =
        bench.hold(
            "SELECT *, %s FROM (%s)"
                .formatted(
                    Carried.of("row_number() OVER () - 1", "0", "1"), bench.scoped(over(flows))));
    return rows.flow(Watermarks.afterRows(Micros.START, Micros.END, rows.count()));
  }

  private String over(List<Flow> flows) {
    StringJoiner defined =
        new StringJoiner(", ", "WITH ", " SELECT * FROM (" + query + ")").setEmptyValue(query);
    for (int i = 0; i < inputs.size(); i++) {
      Input input = inputs.get(i);
      String rows = flows.get(i).rows();
      defined.add(
          input.sql() + " AS (" + (input.edge().isStream() ? rows : Carried.without(rows)) + ")");
    }
    return defined.toString();
  }
}
