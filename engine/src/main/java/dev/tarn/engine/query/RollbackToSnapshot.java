package dev.tarn.engine.query;

import dev.tarn.engine.table.RefChange;
import java.util.List;

/** Takes a table back to an ancestor of its current snapshot. */
final class RollbackToSnapshot implements Procedure {
  private static final Parameter<Long> SNAPSHOT = Parameter.whole("snapshot_id");

  @Override
  public String name() {
    return "rollback_to_snapshot";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(Parameter.TABLE, SNAPSHOT);
  }

  @Override
  public Outcome call(Arguments arguments, Step step) {
    return Move.ofCurrent(
        arguments.get(Parameter.TABLE), new RefChange.RollBack(arguments.get(SNAPSHOT)), step);
  }
}
