package dev.tarn.app.ide.graph;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.History;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Turns what is asked for at a commit into an operation on one table, or on the whole lake.
 *
 * @param branch the one that is checked out
 */
record Deeds(Workspace workspace, History history, String branch) {
  private static final int TABLES_NAMED = 3;

  Deed create(Commit commit, String name, boolean isBranch) {
    String kind = LakeRef.kind(isBranch);
    if (name.isEmpty()) {
      throw TarnException.invalid("Type a name for the " + kind + ".");
    }
    String report = "Created the " + kind + " " + name + ".";
    if (history.isLake()) {
      // From a branch's head, the tables that have no commit yet come along.
      RefOperation operation =
          history.head(branch).filter(head -> head.id() == commit.id()).isPresent()
              ? new RefOperation.Create(name, isBranch, branch)
              : new RefOperation.CreateAt(name, isBranch, history.tablesAt(commit));
      return new RefDeed(workspace, operation, "", report);
    }
    LakeRef.requireName(name, isBranch);
    if (name.equals(TableVersion.MAIN) || history.head(name).isPresent()) {
      throw TarnException.invalid("The name " + name + " is taken. Choose another.");
    }
    RefChange.Retention usual =
        new RefChange.Retention(Optional.empty(), Optional.empty(), Optional.empty());
    RefChange put = new RefChange.Put(name, isBranch, OptionalLong.of(commit.id()), usual);
    return new RefDeed(
        workspace,
        on(table(), put),
        "Creates the %s %s of %s.".formatted(kind, name, table()),
        report);
  }

  /** Puts the branch where it stood, or would have, at a commit. */
  Deed moveTo(Commit commit) {
    Map<TableName, Long> wanted = history.tablesAt(commit);
    List<RefOperation.OnTable> changes = new ArrayList<>();
    List<TableName> younger = new ArrayList<>();
    for (TableInfo table : history.tables()) {
      Long snapshot = wanted.get(table.name());
      OptionalLong head = table.head(branch);
      if (snapshot == null && head.isPresent()) {
        younger.add(table.name());
      } else if (snapshot != null
          && (head.isPresent() ? head.getAsLong() != snapshot : !history.isLake())) {
        changes.add(on(table.name(), new RefChange.SetCurrent(snapshot.toString())));
      }
    }
    String rest =
        younger.isEmpty() ? "" : " With no snapshot that old, " + names(younger) + " would stay.";
    if (changes.isEmpty()) {
      throw TarnException.invalid("No table of " + branch + " would move." + rest);
    }
    boolean goesBack = history.has(branch, commit);
    Set<Long> kept = history.ancestry(commit).map(Commit::id).collect(toSet());
    long lost =
        history.head(branch).stream()
            .flatMap(history::ancestry)
            .filter(next -> !kept.contains(next.id()))
            .count();
    String commits = Counts.of(lost, "commit");
    return together(
        changes,
        (goesBack
                ? "Takes %s back by %s".formatted(branch, commits)
                : "Moves " + branch + " to this commit" + (lost == 0 ? "" : ", and off " + commits))
            + where(changes)
            + rest,
        goesBack ? "Rolled " + branch + " back." : "Moved " + branch + ".");
  }

  Deed cherryPick(Commit commit) {
    List<RefOperation.OnTable> changes =
        commit.parts().reversed().stream()
            .map(part -> on(part.table(), new RefChange.CherryPick(part.snapshot().id())))
            .toList();
    return together(
        changes,
        "Repeats this commit on " + branch + where(changes),
        "Cherry-picked the commit onto " + branch + ".");
  }

  Deed fastForward(String behind, String ahead) {
    List<RefOperation.OnTable> changes =
        history.tables().stream()
            .filter(table -> table.head(ahead).isPresent())
            .filter(table -> !table.head(ahead).equals(table.head(behind)))
            .map(table -> on(table.name(), new RefChange.FastForward(behind, ahead)))
            .toList();
    return together(
        changes,
        "Moves " + behind + " up to " + ahead + where(changes),
        "Fast-forwarded %s to %s.".formatted(behind, ahead));
  }

  Deed merge(String source) {
    Optional<TableName> only = history.isLake() ? Optional.empty() : Optional.of(table());
    return new RefDeed(
        workspace,
        new RefOperation.Merge(source, branch, only, Optional.empty()),
        "",
        "Merged %s into %s.".formatted(source, branch));
  }

  Deed delete(TableInfo.Ref ref) {
    return new RefDeed(
        workspace,
        history.isLake()
            ? new RefOperation.Delete(ref.name(), true)
            : on(table(), new RefChange.Drop(ref.name())),
        "",
        "Deleted the %s %s.".formatted(LakeRef.kind(ref.isBranch()), ref.name()));
  }

  private Deed together(List<RefOperation.OnTable> changes, String promise, String report) {
    return new RefDeed(workspace, new RefOperation.Together(changes), promise, report);
  }

  private RefOperation.OnTable on(TableName table, RefChange change) {
    return new RefOperation.OnTable(table, branch, change);
  }

  private TableName table() {
    return history.tables().getFirst().name();
  }

  /** The end of a sentence, which in the lake names the tables. */
  private String where(List<RefOperation.OnTable> changes) {
    List<TableName> tables =
        changes.stream().map(RefOperation.OnTable::table).distinct().sorted().toList();
    return history.isLake() ? ", in " + names(tables) + "." : ".";
  }

  private static String names(List<TableName> tables) {
    return tables.size() > TABLES_NAMED
        ? Counts.of(tables.size(), "table")
        : tables.stream().map(TableName::toString).collect(joining(" and "));
  }
}
