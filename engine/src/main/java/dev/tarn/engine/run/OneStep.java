package dev.tarn.engine.run;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.stream.state.Bench;
import dev.tarn.engine.stream.state.Workshop;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Runs operators whose inputs are all bounded, as a stream of one step. */
final class OneStep implements AutoCloseable {
  private final Workshop workshop;
  private final Map<String, Map<String, Flow>> results = new HashMap<>();
  private final List<Bench> benches = new ArrayList<>();
  private final Scratch scratch = new Scratch();

  OneStep(Session session) {
    this.workshop = new Workshop(session);
  }

  /** A query for an output's rows. The first call for a node runs it, on its inputs' queries. */
  String rows(PlannedNode node, Operator operator, String port, Function<PortRef, String> inputs) {
    if (!results.containsKey(node.name())) {
      List<Flow> flows = new ArrayList<>();
      for (int i = 0; i < node.from().size(); i++) {
        flows.add(
            BoundedRows.numbered(
                inputs.apply(node.from().get(i)),
                node.inputs().get(i).columns(),
                workshop,
                Micros.START));
      }
      Bench bench =
          Stations.bench(
              node, workshop, scratch.folder(benches.size()), Map.of(), _ -> true, _ -> {});
      benches.add(bench);
      Operator.Running running = operator.open(bench);
      bench.keep(running);
      results.put(node.name(), running.step(flows, new Step(Micros.of(Instant.now()), true, true)));
    }
    Flow flow = requireNonNull(requireNonNull(results.get(node.name())).get(port));
    String columns = Sql.names(Column.names(node.columns(port)));
    if (!requireNonNull(operator.outputs().get(port)).edge().withdraws()) {
      return "SELECT %s FROM (%s) ORDER BY %s".formatted(columns, flow.rows(), Carried.PLACE);
    }
    return "SELECT %1$s FROM (SELECT *, unnest(range(%2$s)) FROM (SELECT %1$s, CAST(sum(%2$s) AS BIGINT) AS %2$s, min(%3$s) AS %3$s FROM (%4$s) GROUP BY %1$s)) ORDER BY %3$s"
        .formatted(columns, Carried.SIGN, Carried.PLACE, flow.rows());
  }

  @Override
  public void close() {
    workshop.abandon();
    benches.forEach(Bench::close);
    scratch.close();
  }
}
