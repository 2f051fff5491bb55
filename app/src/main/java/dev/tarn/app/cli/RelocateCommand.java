package dev.tarn.app.cli;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.workspace.Workspace;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "relocate",
    description =
        "Make a moved or copied lake record where its files now lie, so that other engines can read"
            + " it. Tarn itself does not need this.",
    footer = {"", "Example:", "  mv shop /srv/shop && tarn -C /srv/shop relocate"})
final class RelocateCommand extends ProjectCommand {
  @Override
  int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    List<TableName> moved = workspace.relocate(cancellation);
    terminal
        .out()
        .println(
            moved.isEmpty()
                ? "Every table records where it lies already."
                : "Relocated %s to %s: %s."
                    .formatted(
                        Counts.of(moved.size(), "table"),
                        workspace.project().lakeFolder(),
                        moved.stream().map(TableName::toString).collect(joining(", "))));
    return Cli.DONE;
  }
}
