package dev.tarn.app.cli;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.RefOutcome;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.workspace.Workspace;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Lists, creates and deletes the lake's branches, or its tags. */
abstract class RefCommand extends ProjectCommand {
  private final boolean isBranch;

  @Parameters(
      paramLabel = "NAME",
      arity = "0..1",
      description = "The one to create or delete. Without it, all are listed.")
  private @Nullable String name;

  @Option(
      names = "--from",
      paramLabel = "REF",
      description = "The branch or tag to start at. By default, main.")
  private @Nullable String from;

  @Option(
      names = {"-d", "--delete"},
      description = "Delete it from every table.")
  private boolean deletes;

  @Option(names = "--dry-run", description = "Say what would happen, and change nothing.")
  private boolean isDry;

  private RefCommand(boolean isBranch) {
    this.isBranch = isBranch;
  }

  @Command(
      name = "branch",
      description =
          "List the lake's branches, or create or delete one.%nA branch copies no rows, and what is"
              + " written on it leaves main as it is.",
      sortOptions = false,
      footer = {
        "",
        "Examples:",
        "  tarn branch dev",
        "  tarn run daily-orders --branch dev",
        "  tarn branch fix --from march",
        "  tarn branch --delete dev"
      })
  static final class Branch extends RefCommand {
    @Option(
        names = "--force",
        description = "Delete it even if it has changes that were never merged.")
    private boolean isForced;

    Branch() {
      super(true);
    }

    @Override
    boolean isForced() {
      return isForced;
    }
  }

  @Command(
      name = "tag",
      description =
          "List the lake's tags, or create or delete one.%nA tag names all tables as they are now,"
              + " and never moves.",
      sortOptions = false,
      footer = {
        "",
        "Examples:",
        "  tarn tag march",
        "  tarn sql --branch march 'FROM shop.orders'",
        "  tarn tag --delete march"
      })
  static final class Tag extends RefCommand {
    Tag() {
      super(false);
    }
  }

  boolean isForced() {
    return false;
  }

  @Override
  final int run(Workspace workspace, Terminal terminal, Cancellation cancellation) {
    if (name == null) {
      if (deletes || from != null) {
        throw TarnException.invalid("Name the " + LakeRef.kind(isBranch) + ".");
      }
      list(workspace.lake().view().refs(), terminal);
      return Cli.DONE;
    }
    RefOperation operation =
        deletes
            ? deletion(workspace, name)
            : new RefOperation.Create(
                name, isBranch, Objects.requireNonNullElse(from, TableVersion.MAIN));
    RefOutcome outcome =
        isDry
            ? workspace.preview(operation, cancellation)
            : workspace.apply(operation, cancellation);
    terminal.out().println(Cells.printable(outcome.sentence()));
    MergeCommand.noteIfDry(isDry, terminal);
    return Cli.DONE;
  }

  private RefOperation deletion(Workspace workspace, String ref) {
    if (from != null) {
      throw TarnException.invalid("Give --from or --delete, not both.");
    }
    if (LakeRef.find(workspace.lake().view().refs(), ref).isBranch() != isBranch) {
      throw TarnException.invalid(
          "%1$s is a %2$s. `tarn %2$s --delete %1$s` deletes it."
              .formatted(ref, LakeRef.kind(!isBranch)));
    }
    return new RefOperation.Delete(ref, isForced());
  }

  private void list(List<LakeRef> all, Terminal terminal) {
    List<LakeRef> refs = all.stream().filter(ref -> ref.isBranch() == isBranch).toList();
    if (refs.isEmpty()) {
      terminal.err().println("There are no tags. `tarn tag NAME` makes one.");
    }
    int width = refs.stream().mapToInt(ref -> ref.name().length()).max().orElse(0);
    for (LakeRef ref : refs) {
      String tables =
          ref.isLakeWide()
              ? Counts.of(ref.tables().size(), "table")
              : ref.tables().stream()
                  .map(TableName::toString)
                  .collect(joining(", ", "only in ", ""));
      terminal
          .out()
          .println(
              Cells.printable(ref.name()) + " ".repeat(width - ref.name().length() + 2) + tables);
    }
  }
}
