package dev.tarn.engine.run;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Fusion;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.problem.TarnException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * What every stream output carries in one step. Row-wise nodes are not computed here: they fuse
 * into the queries of the nodes that read them.
 */
final class StepRows implements Fusion.Ends {
  private final Plan plan;
  private final Session session;
  private final Tallies tallies;
  private final Map<PortRef, Flow> flows = new LinkedHashMap<>();
  private final Set<PortRef> fused = new HashSet<>();
  private final Set<PortRef> counted = new HashSet<>();
  private final Function<PortRef, Flow> bounded;

  StepRows(Plan plan, Session session, Tallies tallies, Function<PortRef, Flow> bounded) {
    this.plan = plan;
    this.session = session;
    this.tallies = tallies;
    this.bounded = bounded;
  }

  /** Takes rows that a feed or an operator gave, or that were computed for several readers. */
  void put(PortRef output, Flow flow) {
    flows.put(output, flow);
    fused.remove(output);
    if (flow.count().isPresent() && counted.add(output)) {
      tallies.add(output, flow.count().getAsLong());
    }
  }

  /** Says that an output is a row-wise query over a stream. */
  void fuse(PortRef output, Flow input) {
    if (input.isEmpty()) {
      put(output, Flow.empty(plan.node(output.node()).columns(output.port()), input.watermarks()));
    } else {
      fused.add(output);
      flows.put(output, Flow.computed(() -> query(output), input.guess(), input.watermarks()));
    }
  }

  List<PortRef> outputs() {
    return List.copyOf(flows.keySet());
  }

  /** An output as a node reads it. */
  Flow flow(PortRef output) {
    Flow flow = flows.get(output);
    if (flow == null) {
      return bounded.apply(output);
    }
    return flow.isAtRest()
        ? flow
        : Flow.computed(() -> query(output), flow.guess(), flow.watermarks());
  }

  /** Has later queries count nothing. */
  void stopCounting() {
    counted.addAll(flows.keySet());
  }

  /**
   * The first fused output before a node that cannot be computed, whose fault a failure then is.
   */
  TarnException blame(QueryException failure, PlannedNode reader) {
    stopCounting();
    for (PortRef input : reader.from()) {
      for (PortRef output :
          flows.containsKey(input)
              ? Fusion.fuse(plan, input, this).parts().keySet()
              : Set.<PortRef>of()) {
        try {
          if (flows.containsKey(output)) {
            session.execute("SELECT min(hash(*COLUMNS(*))) FROM (" + query(output) + ")");
          }
        } catch (QueryException e) {
          return NodeFailure.at(output.node(), plan.lake().explain(e, session));
        }
      }
    }
    return NodeFailure.at(reader.name(), failure);
  }

  private String query(PortRef output) {
    return Fusion.fuse(plan, output, this).sql();
  }

  @Override
  public Optional<String> leaf(PortRef output) {
    Flow flow = flows.get(output);
    if (flow == null) {
      return Optional.of(Carried.without(bounded.apply(output).rows()));
    }
    return fused.contains(output) ? Optional.empty() : Optional.of(flow.rows());
  }

  @Override
  public String around(PortRef output, String query) {
    return flows.containsKey(output) && counted.add(output) ? tallies.around(output, query) : query;
  }
}
