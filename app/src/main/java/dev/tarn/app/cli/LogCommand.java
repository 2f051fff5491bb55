package dev.tarn.app.cli;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.History;
import dev.tarn.visualizer.history.Origins;
import dev.tarn.visualizer.history.Search;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "log",
    description =
        "Draw the commits, branches and tags of a table or the lake, newest first.%nWith --branch,"
            + " only those that led to that branch.",
    footer = {"", "Examples:", "  tarn log shop.orders", "  tarn log --find 'audit failed'"})
final class LogCommand extends OnBranchCommand {
  @Parameters(
      paramLabel = "TABLE",
      arity = "0..1",
      description = "The table, as namespace.name. Without one, the whole lake.")
  private String table = "";

  @Option(
      names = "--find",
      paramLabel = "WORDS",
      description = "List only the commits that have all these words.")
  private String find = "";

  @Override
  int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    History history = history(workspace.lake().view(), workspace.audits().reports());
    ZoneId zone = workspace.project().zone();
    if (history.commits().isEmpty()) {
      terminal.err().println((table.isEmpty() ? "The lake" : table) + " has no snapshots yet.");
    } else if (find.isBlank()) {
      Lanes lanes = new Lanes(history);
      for (Commit commit : history.commits()) {
        terminal.out().println(lanes.next() + "  " + line(history, commit, zone));
      }
    } else {
      BitSet found = Search.rows(history, find, zone);
      found.stream()
          .forEach(row -> terminal.out().println(line(history, history.commits().get(row), zone)));
      if (found.isEmpty()) {
        terminal.err().println("No commit has all of those words.");
      }
    }
    return Cli.DONE;
  }

  private History history(LakeView view, List<AuditReport> reports) {
    if (table.isEmpty()) {
      return History.ofLake(
          (isWhole(view) ? view.allTables() : view.tables())
              .stream().map(name -> shown(view, name)).toList(),
          reports);
    }
    TableName name = TableName.parse(table);
    // Unlike a description, a scan refuses an unknown table and suggests another.
    if (!isWhole(view) || !view.allTables().contains(name)) {
      view.scan(name, TableVersion.CURRENT);
    }
    return History.of(shown(view, name), reports);
  }

  private static boolean isWhole(LakeView view) {
    return view.branch().equals(TableVersion.MAIN);
  }

  private static TableInfo shown(LakeView view, TableName name) {
    TableInfo table = view.describe(name).orElseThrow();
    return isWhole(view) ? table : table.alone();
  }

  private static String line(History history, Commit commit, ZoneId zone) {
    List<String> words = new ArrayList<>();
    words.add(Origins.time(commit.snapshot().committedAt(), zone));
    words.add(commit.caption());
    if (history.isLake()) {
      words.add(commit.tables().stream().map(TableName::toString).collect(joining(", ")));
    } else {
      words.addFirst(String.format(Locale.ROOT, "%19s", commit.id()));
    }
    if (!commit.refs().isEmpty()) {
      words.add(
          commit.refs().stream()
              .map(ref -> (ref.isBranch() ? "" : "tag ") + ref.name())
              .collect(joining(", ", "(", ")")));
    }
    history.notes(commit).forEach(note -> words.add("[" + note + "]"));
    Origins.maker(commit.snapshot()).ifPresent(maker -> words.add("by " + maker));
    return Cells.printable(String.join("  ", words));
  }
}
