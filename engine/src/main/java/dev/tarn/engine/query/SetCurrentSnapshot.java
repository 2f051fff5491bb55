package dev.tarn.engine.query;

import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RefChange;
import java.util.List;
import java.util.stream.Stream;

/** Makes any of a table's snapshots the current one. */
final class SetCurrentSnapshot implements Procedure {
  private static final Parameter<Long> SNAPSHOT = Parameter.whole("snapshot_id").optional();
  private static final Parameter<String> REF = Parameter.text("ref").optional();

  @Override
  public String name() {
    return "set_current_snapshot";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(Parameter.TABLE, SNAPSHOT, REF);
  }

  @Override
  public Outcome call(Arguments arguments, Step step) {
    List<String> given =
        Stream.concat(
                arguments.find(SNAPSHOT).map(String::valueOf).stream(),
                arguments.find(REF).stream())
            .toList();
    if (given.size() != 1) {
      throw TarnException.invalid("Give either snapshot_id or ref.");
    }
    return Move.ofCurrent(
        arguments.get(Parameter.TABLE), new RefChange.SetCurrent(given.getFirst()), step);
  }
}
