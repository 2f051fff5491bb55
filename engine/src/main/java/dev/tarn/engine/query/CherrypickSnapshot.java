package dev.tarn.engine.query;

import dev.tarn.engine.table.RefChange;
import java.util.List;
import java.util.Optional;

/** Does to a table what one of its snapshots did elsewhere. */
final class CherrypickSnapshot implements Procedure {
  private static final Parameter<Long> SNAPSHOT = Parameter.whole("snapshot_id");

  @Override
  public String name() {
    return "cherrypick_snapshot";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(Parameter.TABLE, SNAPSHOT);
  }

  @Override
  public Outcome call(Arguments arguments, Step step) {
    long snapshot = arguments.get(SNAPSHOT);
    Move move =
        Move.of(
            arguments.get(Parameter.TABLE),
            step.view().branch(),
            new RefChange.CherryPick(snapshot),
            step);
    return new Outcome.Shown(
        Result.of(
            step.session(),
            List.of(Move.id("source_snapshot_id"), Move.id("current_snapshot_id")),
            List.of(List.of(Optional.of(Long.toString(snapshot)), move.after()))));
  }
}
