package dev.tarn.app.cli;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.workspace.Workspace;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "discard",
    description = "Drop a staged run's branch, so that it is never published.",
    footer = {"", "Example:", "  tarn discard audit_orders_7"})
final class DiscardCommand extends ProjectCommand {
  @Parameters(paramLabel = "BRANCH", arity = "1..*", description = "A run's staging branch.")
  private List<String> staged = List.of();

  @Override
  int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    for (String branch : staged) {
      terminal.out().println(workspace.audits().discard(branch, cancellation));
    }
    return Cli.DONE;
  }
}
