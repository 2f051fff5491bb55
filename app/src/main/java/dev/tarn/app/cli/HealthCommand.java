package dev.tarn.app.cli;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableHealth;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.workspace.Workspace;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "health",
    description =
        "Show how well tables' files are kept, and the one action that would help each most.",
    footer = {
      "",
      "Examples:",
      "  tarn health",
      "  tarn health shop.orders",
      "  tarn sql --format json 'CALL table_health()'"
    })
final class HealthCommand extends ProjectCommand {
  @Parameters(
      paramLabel = "TABLE",
      arity = "0..1",
      description = "The table, as namespace.name. Without one, all.")
  private String table = "";

  @Override
  int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    LakeView view = workspace.lake().view();
    if (!table.isEmpty()) {
      print(view.health(TableName.parse(table)), terminal);
      return Cli.DONE;
    }
    if (view.tables().isEmpty()) {
      terminal.err().println("The lake has no tables yet.");
    }
    int status = Cli.DONE;
    for (TableName name : view.tables()) {
      cancellation.check();
      try {
        print(view.health(name), terminal);
      } catch (TarnException e) {
        terminal.err().println("error: " + name + ": " + e.getMessage());
        status = Cli.FAILED;
      }
    }
    return status;
  }

  private static void print(TableHealth health, Terminal terminal) {
    terminal
        .out()
        .println(
            health.table()
                + ": "
                + health.advice().map(TableHealth.Advice::reason).orElse("needs no maintenance."));
    terminal
        .out()
        .println(
            "  %s, %s small; %s, %s%% of rows; %s, %s expirable; %s"
                .formatted(
                    health.dataFiles().describe("data file"),
                    Counts.grouped(health.smallFiles()),
                    Counts.of(health.deleteFiles().files(), "delete file"),
                    Math.round(100 * health.deleteRatio()),
                    Counts.of(health.snapshots(), "snapshot"),
                    Counts.grouped(health.expirable()),
                    Counts.of(health.manifests(), "manifest")));
    health
        .advice()
        .ifPresent(advice -> terminal.out().println("  " + advice.title() + ": " + advice.sql()));
  }
}
