package dev.tarn.engine.run;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.query.Result;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.trace.Recorder;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.trace.TraceEvent;
import java.util.List;
import java.util.Map;

/**
 * A run's maintenance nodes. Each commits alone, in the pipeline's order, after the run's writes.
 */
final class Upkeep {
  private static final String ONLY_ON_MAIN =
      "Nothing expires in a run on a branch, since all branches share their past.";

  private Upkeep() {}

  static void run(
      Plan plan, Lake lake, Session session, Recorder recorder, Map<String, String> provenance) {
    for (PlannedNode node : plan.nodes()) {
      if (node.operation() instanceof Operation.Maintain(Maintenance request)) {
        // Whatever came before has taken effect, and stays so if this fails.
        enter(RunState.Status.DONE, running(recorder), recorder);
        enter(RunState.Status.RUNNING, List.of(node.name()), recorder);
        if (isOutOfReach(request, lake.branch())) {
          enter(RunState.Status.SKIPPED, List.of(node.name()), recorder);
          recorder.add(new TraceEvent.Noted(node.name() + ": " + ONLY_ON_MAIN));
          continue;
        }
        try {
          recorder.add(
              new TraceEvent.Noted(
                  lake.maintain(request, provenance, _ -> {}, session).sentence()));
        } catch (TarnException e) {
          boolean wrote = !recorder.trace().state().changes().isEmpty();
          throw e.kind() == TarnException.Kind.CANCELLED || !wrote
              ? NodeFailure.at(node.name(), e)
              : new NodeFailure(
                  node.name(), e.getMessage() + " The run's writes took effect before this.", e);
        }
      }
    }
  }

  /** The plan for the table as it is now, before the writes of a run. */
  static Result preview(Maintenance request, LakeView lake, Session session) {
    if (isOutOfReach(request, lake.branch())) {
      return Result.of(session, MaintenanceReport.nothing(ONLY_ON_MAIN));
    }
    return Result.of(
        session,
        !lake.has(request.table())
            ? MaintenanceReport.nothing(request.table() + " has not been written yet.")
            : lake.plan(request, session));
  }

  private static boolean isOutOfReach(Maintenance request, String branch) {
    return request.isForAllBranches() && !branch.equals(TableVersion.MAIN);
  }

  private static List<String> running(Recorder recorder) {
    return recorder.trace().state().nodes().entrySet().stream()
        .filter(node -> node.getValue().status() == RunState.Status.RUNNING)
        .map(Map.Entry::getKey)
        .toList();
  }

  private static void enter(RunState.Status status, List<String> nodes, Recorder recorder) {
    if (!nodes.isEmpty()) {
      recorder.add(new TraceEvent.Entered(status, nodes));
    }
  }
}
