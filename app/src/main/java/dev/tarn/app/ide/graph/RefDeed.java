package dev.tarn.app.ide.graph;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.RefOutcome;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableMerge;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.workspace.Workspace;
import dev.tarn.visualizer.history.History;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An operation on branches and tags, which can be undone.
 *
 * @param promise what it would do; empty to have the lake say
 * @param report what it has done
 */
record RefDeed(Workspace workspace, RefOperation operation, String promise, String report)
    implements Deed {
  private static final int CONFLICTS_SHOWN = 8;

  @Override
  public Outlook preview(History now, Cancellation cancellation) {
    RefOutcome outcome = workspace.preview(operation, cancellation);
    if (operation instanceof RefOperation.Merge merge && outcome.hasConflicts()) {
      return conflict(merge, outcome);
    }
    if (operation instanceof RefOperation.Merge && outcome.tables().isEmpty()) {
      return new Impossible(outcome.sentence());
    }
    List<TableName> left = outcome.tables().stream().map(TableInfo::name).toList();
    return new Possible(
        promise.isEmpty() ? outcome.sentence() : promise,
        now.after(
            outcome.tables(),
            losingARef(operation, now).filter(table -> !left.contains(table)).toList()));
  }

  @Override
  public Done apply(Cancellation cancellation) {
    return new Done(report, workspace.apply(operation, cancellation).undo());
  }

  private Outlook conflict(RefOperation.Merge merge, RefOutcome outcome) {
    String rows =
        outcome.merges().stream()
            .filter(table -> table.way() == TableMerge.Way.CONFLICT)
            .map(table -> table.explain(CONFLICTS_SHOWN))
            .collect(joining("\n"));
    return new Disputed(
        outcome.sentence(),
        rows,
        Stream.of(merge.target(), merge.source())
            .map(
                side ->
                    new Way(
                        "Prefer " + side,
                        new RefDeed(
                            workspace,
                            RefOperation.Merge.of(
                                merge.source(), merge.target(), merge.table(), Optional.of(side)),
                            "",
                            report)))
            .toList());
  }

  /** A table that was only ever on one branch goes with it, and the outcome leaves it out. */
  private static Stream<TableName> losingARef(RefOperation operation, History now) {
    String name =
        switch (operation) {
          case RefOperation.Delete delete -> delete.name();
          case RefOperation.OnTable(var _, var _, RefChange.Drop drop) -> drop.name();
          default -> "";
        };
    return now.tables().stream()
        .filter(table -> table.refs().stream().anyMatch(ref -> ref.name().equals(name)))
        .map(TableInfo::name);
  }
}
