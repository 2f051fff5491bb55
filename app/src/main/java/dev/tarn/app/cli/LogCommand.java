package dev.tarn.app.cli;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.History;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "log",
    description = "Draw a table's snapshots, branches and tags, newest first.",
    footer = {"", "Example:", "  tarn log shop.orders"})
final class LogCommand extends ProjectCommand {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  @Parameters(paramLabel = "TABLE", description = "The table, as namespace.name.")
  private String table = "";

  @Override
  int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    TableName name = TableName.parse(table);
    LakeView view = workspace.lake().view();
    // Unlike a description, a scan refuses an unknown table and suggests another.
    view.scan(name, TableVersion.CURRENT);
    History history = History.of(view.describe(name).orElseThrow());
    if (history.commits().isEmpty()) {
      terminal.err().println(name + " has no snapshots yet.");
    }
    for (Commit commit : history.commits()) {
      terminal
          .out()
          .println(
              String.format(
                  Locale.ROOT,
                  "%s  %19s  %s  %s%s",
                  Lanes.draw(commit, history.lanes()),
                  commit.snapshot().id(),
                  TIME.format(commit.snapshot().committedAt().atZone(workspace.project().zone())),
                  commit.caption(),
                  refs(commit)));
    }
    return Cli.DONE;
  }

  private static String refs(Commit commit) {
    return commit.refs().isEmpty()
        ? ""
        : commit.refs().stream()
            .map(ref -> (ref.isBranch() ? "" : "tag ") + Cells.printable(ref.name()))
            .collect(joining(", ", "  (", ")"));
  }
}
