package dev.tarn.engine.query;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Lists a snapshot and its retained ancestors, newest first. */
final class AncestorsOf implements Procedure {
  private static final Parameter<Long> SNAPSHOT = Parameter.whole("snapshot_id").optional();

  @Override
  public String name() {
    return "ancestors_of";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(Parameter.TABLE, SNAPSHOT);
  }

  @Override
  public Outcome call(Arguments arguments, Step step) {
    TableName table = arguments.get(Parameter.TABLE);
    TableVersion version =
        arguments
            .find(SNAPSHOT)
            .<TableVersion>map(id -> new TableVersion.Named(id.toString()))
            .orElse(TableVersion.CURRENT);
    OptionalLong last = step.view().scan(table, version).snapshot();
    return new Outcome.Shown(
        Result.of(
            step.session(),
            List.of(Move.id("snapshot_id"), new Column("timestamp", DataType.Simple.BIGINT)),
            step.view().describe(table).orElseThrow().line(last).reversed().stream()
                .map(
                    snapshot ->
                        List.of(
                            Optional.of(Long.toString(snapshot.id())),
                            Optional.of(Long.toString(snapshot.committedAt().toEpochMilli()))))
                .toList()));
  }
}
