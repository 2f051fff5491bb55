package dev.tarn.app.cli;

import dev.tarn.engine.audit.Audits;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.workspace.Workspace;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "publish",
    description =
        "Publish a staged run, if its rules hold now.%nAll its tables change together, or none"
            + " does.",
    footer = {"", "Example:", "  tarn publish audit_orders_7"})
final class PublishCommand extends ProjectCommand {
  @Parameters(
      paramLabel = "BRANCH",
      arity = "0..1",
      description = "The run's staging branch. May be left out if only one is waiting.")
  private @Nullable String staged;

  @Override
  int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    Audits audits = workspace.audits();
    AuditReport report =
        audits.publish(staged == null ? AuditCommand.onlyWaiting(audits) : staged, cancellation);
    return AuditText.conclude(report, workspace, terminal, cancellation);
  }
}
