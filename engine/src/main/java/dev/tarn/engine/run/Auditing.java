package dev.tarn.engine.run;

import dev.tarn.engine.audit.Staging;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.trace.Recorder;
import dev.tarn.engine.trace.RunState.Status;
import dev.tarn.engine.trace.TraceEvent;
import java.util.ArrayList;
import java.util.List;

/** Takes a run's staged tables through their audits, and records how each node fares. */
record Auditing(Plan plan, Staging staging, Recorder recorder) {
  /**
   * Returns the changes as they were published.
   *
   * @throws TarnException of the kind {@code REFUSED} if a rule failed
   */
  List<TableChange> settle(List<TableChange> staged) {
    return staging.publish(
        staged, _ -> {}, this::record, note -> recorder.add(new TraceEvent.Noted(note)));
  }

  /** Records that the audits of a stream's tables, and what publishes them, are at work. */
  static void begin(Plan plan, Route route, Recorder recorder) {
    List<String> nodes = new ArrayList<>();
    for (PlannedNode node : plan.nodes()) {
      if ((node.operation() instanceof Operation.Audit
              || node.operation() instanceof Operation.Publish)
          && node.from().stream()
              .map(PortRef::node)
              .anyMatch(input -> route.writes(plan.node(input)) || nodes.contains(input))) {
        nodes.add(node.name());
      }
    }
    recorder.add(new TraceEvent.Entered(Status.RUNNING, nodes));
  }

  private void record(AuditReport report) {
    recorder.add(new TraceEvent.Audited(report));
    for (PlannedNode node : plan.nodes()) {
      if (node.operation() instanceof Operation.Publish) {
        enter(Status.RUNNING, node);
      } else if (node.operation() instanceof Operation.Audit) {
        boolean takesPart =
            report.tables().stream().anyMatch(table -> table.audits().contains(node.name()));
        List<RuleResult> own = report.results(node.name());
        boolean passed = !own.isEmpty() && RuleResult.worst(own) != RuleResult.Verdict.FAILED;
        enter(!takesPart ? Status.SKIPPED : passed ? Status.DONE : Status.RUNNING, node);
      }
    }
  }

  private void enter(Status status, PlannedNode node) {
    recorder.add(new TraceEvent.Entered(status, List.of(node.name())));
  }
}
