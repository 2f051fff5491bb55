package dev.tarn.engine.stream.sql;

import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.NodeType;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A window that is not told of the watermark, so that only its timers fire it. Any of its rows may
 * still change, so its own watermark waits until its input has ended and the last timer has fired.
 */
record Unwatermarked(Operator window) implements Operator {
  @Override
  public Map<String, Output> outputs() {
    return window.outputs();
  }

  @Override
  public Running open(Workbench bench) {
    Workbench own = bench.part("window");
    Running running = window.open(own);
    own.keep(running);
    return new Running() {
      private long watermark = Micros.START;

      @Override
      public Map<String, Flow> step(List<Flow> inputs, Step step) {
        Watermarks given = inputs.getFirst().watermarks();
        Flow blind = inputs.getFirst().with(Watermarks.steady(Micros.START, given.extent()));
        Flow panes = Objects.requireNonNull(running.step(List.of(blind), step).get(NodeType.MAIN));
        long before = watermark;
        watermark =
            given.end() == Micros.END && nextTimer() == Micros.END ? Micros.END : Micros.START;
        return Map.of(
            NodeType.MAIN,
            panes.with(Watermarks.afterRows(before, watermark, panes.watermarks().extent())));
      }

      @Override
      public long nextTimer() {
        return running.nextTimer();
      }
    };
  }
}
