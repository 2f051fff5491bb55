package dev.tarn.engine.run;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.query.Result;
import dev.tarn.engine.stream.checkpoint.Marks;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.trace.Recorder;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.trace.TraceEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A run's maintenance nodes. Each commits alone, in the pipeline's order, after the run's writes,
 * and between a stream's checkpoints too if it has an {@code every}.
 */
final class Upkeep {
  private static final String ONLY_ON_MAIN =
      "Nothing expires in a run on a branch, since all branches share their past.";

  private final Plan plan;
  private final Lake lake;
  private final Session session;
  private final Recorder recorder;
  private final Map<String, String> provenance;
  private final Map<String, Long> dueAt = new HashMap<>();
  private final Map<String, Long> turns = new HashMap<>();

  Upkeep(Plan plan, Lake lake, Session session, Recorder recorder, Map<String, String> provenance) {
    this.plan = plan;
    this.lake = lake;
    this.session = session;
    this.recorder = recorder;
    this.provenance = provenance;
  }

  /** Runs every node, at the run's end. */
  void finish() {
    for (PlannedNode node : plan.nodes()) {
      if (node.operation() instanceof Operation.Maintain(Maintenance request, var _)) {
        // Whatever came before has taken effect, and stays so if this fails.
        enter(RunState.Status.DONE, running());
        enter(RunState.Status.RUNNING, List.of(node.name()));
        if (isOutOfReach(request, lake.branch())) {
          enter(RunState.Status.SKIPPED, List.of(node.name()));
          recorder.add(new TraceEvent.Noted(node.name() + ": " + ONLY_ON_MAIN));
        } else {
          run(node.name(), request);
        }
      }
    }
  }

  /** Runs the nodes that are due, just after a checkpoint at the processing time {@code now}. */
  void between(long now) {
    for (PlannedNode node : plan.nodes()) {
      if (node.operation() instanceof Operation.Maintain(Maintenance request, var every)
          && every.isPresent()
          && !isOutOfReach(request, lake.branch())) {
        long next = Micros.plus(now, Micros.of(every.get()));
        if (now >= dueAt.computeIfAbsent(node.name(), _ -> next)) {
          dueAt.put(node.name(), next);
          run(node.name(), request);
        }
      }
    }
  }

  private void run(String node, Maintenance request) {
    try {
      Map<String, String> summary = new HashMap<>(provenance);
      if (request.branch().isEmpty()) {
        summary.putAll(Marks.carried(LiveLake.line(lake.view(), request.table()).reversed()));
      }
      String sentence = lake.maintain(request, summary, _ -> {}, session).sentence();
      recorder.add(new TraceEvent.Maintained(node, turns.merge(node, 1L, Long::sum), sentence));
    } catch (TarnException e) {
      boolean wrote = !recorder.state().changes().isEmpty();
      throw e.kind() == TarnException.Kind.CANCELLED || !wrote
          ? NodeFailure.at(node, e)
          : new NodeFailure(node, e.getMessage() + " The run's writes took effect before this.", e);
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

  private List<String> running() {
    return recorder.state().nodes().entrySet().stream()
        .filter(node -> node.getValue().status() == RunState.Status.RUNNING)
        .map(Map.Entry::getKey)
        .toList();
  }

  private void enter(RunState.Status status, List<String> nodes) {
    if (!nodes.isEmpty()) {
      recorder.add(new TraceEvent.Entered(status, nodes));
    }
  }
}
