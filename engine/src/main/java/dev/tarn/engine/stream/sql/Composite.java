package dev.tarn.engine.stream.sql;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * Operators that run as one.
 *
 * @param inputs the names of the node's
 * @param parts each after those that it reads
 * @param ports the relation that each output shows
 * @param until the processing time after which nothing changes any more
 */
record Composite(
    List<String> inputs,
    List<Part> parts,
    Map<String, String> ports,
    Map<String, Output> outputs,
    long until)
    implements Operator {
  /** An operator whose main output is the relation {@code name}, and which reads others. */
  record Part(String name, Operator operator, List<String> reads) {
    String relation(String port) {
      return name + port;
    }
  }

  @Override
  public Running open(Workbench bench) {
    List<Running> running = new ArrayList<>();
    for (Part part : parts) {
      Workbench own = bench.part("part " + running.size());
      running.add(part.operator().open(own));
      own.keep(running.getLast());
    }
    return new Running() {
      private boolean isOver;

      @Override
      public Map<String, Flow> step(List<Flow> given, Step step) {
        Map<String, Flow> result = new HashMap<>();
        isOver = step.now() > until;
        if (isOver) {
          Watermarks ended = Watermarks.steady(Micros.END, 0);
          outputs.forEach((port, output) -> result.put(port, Flow.empty(output.columns(), ended)));
          return result;
        }
        Map<String, Flow> flows = new HashMap<>();
        for (int i = 0; i < inputs.size(); i++) {
          flows.put(inputs.get(i), given.get(i));
        }
        for (int i = 0; i < parts.size(); i++) {
          Part part = parts.get(i);
          running
              .get(i)
              .step(part.reads().stream().map(n -> requireNonNull(flows.get(n))).toList(), step)
              .forEach((port, flow) -> flows.put(part.relation(port), flow));
        }
        ports.forEach((port, relation) -> result.put(port, requireNonNull(flows.get(relation))));
        return result;
      }

      @Override
      public long nextTimer() {
        return earliest(Running::nextTimer);
      }

      @Override
      public long nextDeadline() {
        return earliest(Running::nextDeadline);
      }

      private long earliest(ToLongFunction<Running> time) {
        return isOver ? Micros.END : running.stream().mapToLong(time).min().orElse(Micros.END);
      }
    };
  }
}
