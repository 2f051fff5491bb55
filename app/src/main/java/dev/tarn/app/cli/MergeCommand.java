package dev.tarn.app.cli;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.RefOutcome;
import dev.tarn.engine.table.TableMerge;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.workspace.Workspace;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "merge",
    description =
        "Bring a branch's changes to main, in all its tables or none.%nA conflict names its rows"
            + " and changes nothing.",
    sortOptions = false,
    footer = {
      "",
      "Examples:",
      "  tarn merge dev --dry-run",
      "  tarn merge dev",
      "  tarn merge main --into dev",
      "  tarn merge dev --table shop.orders --prefer dev"
    })
final class MergeCommand extends ProjectCommand {
  private static final int SHOWN_CONFLICTS = 40;

  @Parameters(paramLabel = "NAME", description = "The branch, or tag, whose changes to bring.")
  private String source = "";

  @Option(names = "--into", paramLabel = "BRANCH", description = "Where to. By default, main.")
  private String target = TableVersion.MAIN;

  @Option(names = "--table", paramLabel = "TABLE", description = "Merge this table alone.")
  private @Nullable String table;

  @Option(
      names = "--prefer",
      paramLabel = "BRANCH",
      description =
          "Settle conflicts by taking the rows of this one of the two. A table without a key is"
              + " then taken whole.")
  private @Nullable String prefer;

  @Option(names = "--dry-run", description = "Say what would happen, and change nothing.")
  private boolean isDry;

  @Override
  int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    RefOperation merge =
        RefOperation.Merge.of(
            source,
            target,
            Optional.ofNullable(table).map(TableName::parse),
            Optional.ofNullable(prefer));
    RefOutcome outcome =
        isDry ? workspace.preview(merge, cancellation) : workspace.apply(merge, cancellation);
    terminal.out().println(Cells.printable(outcome.sentence()));
    for (TableMerge each : outcome.merges()) {
      if (outcome.merges().size() > 1 || each.conflicts().isPresent()) {
        each.explain(SHOWN_CONFLICTS)
            .lines()
            .forEach(line -> terminal.out().println("  " + Cells.printable(line)));
      }
    }
    noteIfDry(isDry, terminal);
    return outcome.hasConflicts() ? Cli.FAILED : Cli.DONE;
  }

  static void noteIfDry(boolean isDry, Terminal terminal) {
    if (isDry) {
      terminal.out().flush();
      terminal.err().println("This was a dry run: nothing was changed.");
    }
  }
}
