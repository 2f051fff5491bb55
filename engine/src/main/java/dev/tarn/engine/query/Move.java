package dev.tarn.engine.query;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Optional;

/** Where a branch stood before and after a procedure moved it; empty where it had no snapshot. */
record Move(Optional<String> before, Optional<String> after) {
  /** Makes the change, and watches {@code branch}. */
  static Move of(TableName table, String branch, RefChange change, Step step) {
    step.transaction().change(table, change);
    return new Move(
        head(step.view(), table, branch), head(step.transaction().view(), table, branch));
  }

  /** Moves the current branch, and shows from where to where. */
  static Outcome ofCurrent(TableName table, RefChange change, Step step) {
    Move move = of(table, step.view().branch(), change, step);
    return new Outcome.Shown(
        Result.of(
            step.session(),
            List.of(id("previous_snapshot_id"), id("current_snapshot_id")),
            List.of(List.of(move.before, move.after))));
  }

  /** A column of snapshot ids. */
  static Column id(String name) {
    return new Column(name, DataType.Simple.BIGINT);
  }

  private static Optional<String> head(LakeView view, TableName table, String branch) {
    return view.describe(table).orElseThrow().refs().stream()
        .filter(ref -> ref.name().equals(branch))
        .map(ref -> Long.toString(ref.snapshot()))
        .findFirst();
  }
}
