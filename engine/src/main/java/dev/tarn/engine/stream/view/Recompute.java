package dev.tarn.engine.stream.view;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.stream.state.Contents;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Any query over streams: it remembers its inputs, runs again in each step that changes one, and
 * emits the difference from its last result.
 */
public record Recompute(String query, List<Input> inputs, List<Column> columns)
    implements Operator {
  private static final String COPIES = Sql.name("tarn:copies");

  @Override
  public Map<String, Output> outputs() {
    return Map.of(NodeType.MAIN, new Output(columns, Edge.changing(List.of())));
  }

  @Override
  public Running open(Workbench bench) {
    Map<Integer, Contents> streams = new HashMap<>();
    for (int i = 0; i < inputs.size(); i++) {
      Input input = inputs.get(i);
      if (input.edge().isStream()) {
        streams.put(i, new Contents(bench.part("input " + i), input.columns(), input.edge()));
      }
    }
    Contents result = new Contents(bench.part("result"), columns, Edge.changing(List.of()));
    return (flows, step) -> {
      Watermarks all = Watermarks.inTurn(flows.stream().map(Flow::watermarks).toList());
      Watermarks watermarks = Watermarks.afterRows(all.start(), all.end(), 2);
      if (!step.isFirstOfRun() && streams.keySet().stream().allMatch(i -> flows.get(i).isEmpty())) {
        return Map.of(NodeType.MAIN, Flow.empty(columns, watermarks));
      }
      streams.forEach((i, contents) -> contents.apply(flows.get(i)));
      StringJoiner defined = new StringJoiner(", ", "WITH ", " SELECT * FROM (" + query + ")");
      for (int i = 0; i < inputs.size(); i++) {
        Contents contents = streams.get(i);
        String rows = contents == null ? Carried.without(flows.get(i).rows()) : contents.rows();
        defined.add(inputs.get(i).sql() + " AS (" + rows + ")");
      }
      // No watermark is ahead of these changes, so no window after this takes them for late.
      long time =
          all.start() == Micros.START || all.start() == Micros.END ? step.now() : all.start();
      Flow changes =
          bench
              .hold(difference(bench.scoped(defined.toString()), result.rows(), time))
              .flow(watermarks);
      result.apply(changes);
      return Map.of(NodeType.MAIN, changes);
    };
  }

  private String difference(String now, String before, long time) {
    String names = Sql.names(Column.names(columns));
    return """
    SELECT %1$s, %2$s FROM (SELECT *, unnest(range(CAST(abs(%3$s) AS BIGINT))) FROM (
      SELECT %1$s, sum(%3$s) AS %3$s
      FROM (SELECT *, 1 AS %3$s FROM (%4$s) UNION ALL SELECT *, -1 FROM (%5$s)) GROUP BY %1$s))
    """
        .formatted(
            names,
            Carried.of(COPIES + " > 0", Long.toString(time), "sign(" + COPIES + ")"),
            COPIES,
            now,
            before);
  }
}
