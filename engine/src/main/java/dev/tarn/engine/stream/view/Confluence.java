package dev.tarn.engine.stream.view;

import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * A row-wise query over several streams, such as a union. In a step their rows come one input after
 * another, and the watermark is the least of theirs. A bounded input's rows come once, at the
 * start.
 *
 * @param query passes on the {@link Carried} columns
 */
public record Confluence(String query, List<Input> inputs, Output output) implements Operator {
  @Override
  public Map<String, Output> outputs() {
    return Map.of(NodeType.MAIN, output);
  }

  @Override
  public Running open(Workbench bench) {
    return new Running() {
      private boolean hasBegun = bench.saved().as(Boolean.class).orElse(false);

      @Override
      public Map<String, Flow> step(List<Flow> flows, Step step) {
        List<Flow> due = new ArrayList<>(flows);
        for (int i = 0; hasBegun && i < due.size(); i++) {
          if (!inputs.get(i).edge().isStream()) {
            due.set(i, Flow.empty(inputs.get(i).columns(), Watermarks.steady(Micros.END, 0)));
          }
        }
        hasBegun = true;
        return Map.of(
            NodeType.MAIN,
            Flow.computed(
                () -> bench.scoped(over(due)),
                due.stream().mapToLong(Flow::guess).sum(),
                Watermarks.inTurn(due.stream().map(Flow::watermarks).toList())));
      }

      @Override
      public Saved save() {
        return Saved.of(hasBegun, List.of());
      }
    };
  }

  private String over(List<Flow> flows) {
    StringJoiner defined = new StringJoiner(", ", "WITH ", " SELECT * FROM (" + query + ")");
    long offset = 0;
    for (int i = 0; i < flows.size(); i++) {
      defined.add(
          "%1$s AS (SELECT * REPLACE (%2$s + %3$s AS %2$s) FROM (%4$s))"
              .formatted(inputs.get(i).sql(), Carried.PLACE, offset, flows.get(i).rows()));
      offset += flows.get(i).watermarks().extent();
    }
    return defined.toString();
  }
}
