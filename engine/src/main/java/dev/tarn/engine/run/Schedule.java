package dev.tarn.engine.run;

import dev.tarn.engine.node.Operation;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Cuts a plan into as few queries as it can: one for each sink, and one for each output that
 * several of those queries need, so that it is computed once.
 *
 * @param stages each after those that it reads
 * @param needed every output that some stage reads or computes
 */
record Schedule(List<Stage> stages, Set<PortRef> needed) {
  /** DuckDB's time to plan a query grows faster than its depth, so a longer chain is cut. */
  static final int MOST_DEPTH = 64;

  /** One query. */
  sealed interface Stage {
    /** The output that the query computes. */
    PortRef root();
  }

  /** Keeps an output in a temporary table, for later stages. */
  record Keep(PortRef root) implements Stage {}

  /** Hands a sink its input. */
  record Feed(PlannedNode sink) implements Stage {
    @Override
    public PortRef root() {
      return sink.from().getFirst();
    }
  }

  /** The stages that feed these sinks. */
  static Schedule of(Plan plan, Set<String> sinks) {
    Map<PortRef, Set<Stage>> readers = new HashMap<>();
    Map<PortRef, Integer> depths = new HashMap<>();
    List<Stage> stages = new ArrayList<>();
    for (PlannedNode node : plan.nodes().reversed()) {
      for (String port : node.outputs().keySet()) {
        PortRef output = new PortRef(node.name(), port);
        Set<Stage> needing = readers.getOrDefault(output, Set.of());
        int depth = depths.getOrDefault(output, 0);
        // A table is already at rest, and a file's writer only passes its input on.
        boolean computes =
            node.operation() instanceof Operation.Transform
                || node.operation() instanceof Operation.Read;
        if (computes && (needing.size() > 1 || depth >= MOST_DEPTH)) {
          stages.add(new Keep(output));
          needing = Set.of(stages.getLast());
          depth = 0;
        }
        if (!needing.isEmpty() && !(node.operation() instanceof Operation.WriteTable)) {
          for (PortRef input : node.from()) {
            readers.computeIfAbsent(input, _ -> newStageSet()).addAll(needing);
            depths.merge(input, depth + 1, Math::max);
          }
        }
      }
      if (sinks.contains(node.name())) {
        stages.add(new Feed(node));
        readers.computeIfAbsent(node.from().getFirst(), _ -> newStageSet()).add(stages.getLast());
      }
    }
    return new Schedule(stages.reversed(), readers.keySet());
  }

  private static Set<Stage> newStageSet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }
}
