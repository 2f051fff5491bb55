package dev.tarn.engine.run;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Fusion;
import dev.tarn.engine.plan.InvalidPipeline;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.Planner;
import dev.tarn.engine.plan.Surroundings;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.query.Result;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Reads one output of a plan without writing anything. */
public final class Preview {
  private Preview() {}

  /**
   * Hands {@code reader} the output's rows. It may be called again if a source learns better types,
   * so it must not act on rows before it has all that it wants.
   */
  public static <T> T read(
      Surroundings surroundings, Plan first, PortRef output, Function<Result, T> reader) {
    Session session = surroundings.files();
    return StartOver.retrying(
        first,
        _ -> Planner.plan(surroundings, first.document(), first.params()),
        plan -> {
          if (plan.columns(output).isEmpty()) {
            throw whyNot(plan, output);
          }
          if (plan.node(output.node()).operation() instanceof Operation.Maintain maintain) {
            return reader.apply(Upkeep.preview(maintain.request(), plan.lake(), session));
          }
          PortRef shown = plan.shown(output);
          if (plan.node(shown.node()).edge(shown.port()).isStream()) {
            try (Rehearsal stream = new Rehearsal(surroundings, plan, Set.of(shown))) {
              return reader.apply(
                  new Result(session, plan.columns(shown).orElseThrow(), stream.preview(shown)));
            }
          }
          try (Draw draw = new Draw(plan, shown, session)) {
            Fusion.Fused query = draw.query();
            try {
              return reader.apply(
                  new Result(session, plan.columns(shown).orElseThrow(), query.sql()));
            } catch (QueryException e) {
              throw Blame.of(e, query, output.node(), plan, draw.sources(), session);
            }
          }
        });
  }

  private static TarnException whyNot(Plan plan, PortRef output) {
    List<Problem> errors =
        plan.problemsBehind(output.node()).stream().filter(Problem::isError).toList();
    if (!errors.isEmpty()) {
      return new InvalidPipeline(plan.document(), errors);
    }
    List<String> outputs =
        plan.nodes().stream()
            .flatMap(
                node ->
                    node.outputs().keySet().stream()
                        .map(port -> new PortRef(node.name(), port).toString()))
            .toList();
    return TarnException.invalid(
        "The pipeline has no "
            + (output.isMain() ? "node " : "output ")
            + output
            + "."
            + Spelling.hint(output.toString(), outputs));
  }
}
