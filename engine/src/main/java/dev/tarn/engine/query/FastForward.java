package dev.tarn.engine.query;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.table.RefChange;
import java.util.List;
import java.util.Optional;

/** Moves a branch up to one that descends from it. */
final class FastForward implements Procedure {
  private static final Parameter<String> BRANCH = Parameter.text("branch");
  private static final Parameter<String> TO = Parameter.text("to");

  @Override
  public String name() {
    return "fast_forward";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(Parameter.TABLE, BRANCH, TO);
  }

  @Override
  public Outcome call(Arguments arguments, Step step) {
    String branch = arguments.get(BRANCH);
    Move move =
        Move.of(
            arguments.get(Parameter.TABLE),
            branch,
            new RefChange.FastForward(branch, arguments.get(TO)),
            step);
    return new Outcome.Shown(
        Result.of(
            step.session(),
            List.of(
                new Column("branch_updated", DataType.Simple.VARCHAR),
                Move.id("previous_ref"),
                Move.id("updated_ref")),
            List.of(List.of(Optional.of(branch), move.before(), move.after()))));
  }
}
