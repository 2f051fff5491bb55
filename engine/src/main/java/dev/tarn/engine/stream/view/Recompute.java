package dev.tarn.engine.stream.view;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.stream.state.Contents;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Any query over streams: it remembers its inputs, runs again in each step that changes one, and
 * emits the difference from its last result.
 *
 * @param key columns in which no two rows of the result are alike; empty if none are known
 */
public record Recompute(String query, List<Input> inputs, List<Column> columns, List<String> key)
    implements View {
  public Recompute(String query, List<Input> inputs, List<Column> columns) {
    this(query, inputs, columns, List.of());
  }

  @Override
  public Output output() {
    return new Output(columns, Edge.changing(key));
  }

  @Override
  public Upkeep start(Workbench bench) {
    Map<Integer, Contents> streams = new HashMap<>();
    for (int i = 0; i < inputs.size(); i++) {
      Input input = inputs.get(i);
      if (input.edge().isStream()) {
        streams.put(i, new Contents(bench.part("input " + i), input.columns(), input.edge()));
      }
    }
    Contents result =
        new Contents(
            bench.part("result"),
            columns,
            true,
            Contents.identity(columns, output().edge()),
            false);
    return (flows, step, changes) -> {
      long changed = 0;
      for (Map.Entry<Integer, Contents> stream : streams.entrySet()) {
        changed += stream.getValue().apply(flows.get(stream.getKey())).count();
      }
      if (changed == 0 && !step.isFirstOfRun()) {
        return changes.none();
      }
      StringJoiner defined = new StringJoiner(", ", "WITH ", " SELECT * FROM (" + query + ")");
      for (int i = 0; i < inputs.size(); i++) {
        Contents contents = streams.get(i);
        String rows = contents == null ? Carried.without(flows.get(i).rows()) : contents.rows();
        defined.add(inputs.get(i).sql() + " AS (" + rows + ")");
      }
      Contents.Change change = result.replace(bench.scoped(defined.toString()), changes.time(step));
      return changes.flow(change.signed(), change.count());
    };
  }
}
