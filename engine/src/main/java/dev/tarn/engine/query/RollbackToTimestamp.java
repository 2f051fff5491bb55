package dev.tarn.engine.query;

import dev.tarn.engine.table.RefChange;
import java.time.Instant;
import java.util.List;

/** Takes a table back to the newest ancestor that was committed by some time. */
final class RollbackToTimestamp implements Procedure {
  private static final Parameter<Instant> TIME = Parameter.time("timestamp");

  @Override
  public String name() {
    return "rollback_to_timestamp";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(Parameter.TABLE, TIME);
  }

  @Override
  public Outcome call(Arguments arguments, Step step) {
    return Move.ofCurrent(
        arguments.get(Parameter.TABLE), new RefChange.RollBackTo(arguments.get(TIME)), step);
  }
}
