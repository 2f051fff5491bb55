package dev.tarn.engine.stream.view;

import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.NodeType;
import java.util.List;
import java.util.Map;

/** An operator with one output, which has each step's net changes. */
interface View extends Operator {
  Output output();

  /** Starts a run, from the state that {@code bench} has. */
  Upkeep start(Workbench bench);

  /** A view in a run. */
  interface Upkeep {
    Flow step(List<Flow> inputs, Step step, NetChanges changes);
  }

  @Override
  default Map<String, Output> outputs() {
    return Map.of(NodeType.MAIN, output());
  }

  @Override
  default Running open(Workbench bench) {
    Upkeep upkeep = start(bench);
    return (inputs, step) ->
        Map.of(
            NodeType.MAIN, upkeep.step(inputs, step, NetChanges.after(inputs, output().columns())));
  }
}
