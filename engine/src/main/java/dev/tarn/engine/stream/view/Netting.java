package dev.tarn.engine.stream.view;

import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.stream.state.Keys;

/** A changing stream without the rows that one step both withdraws and adds. */
public record Netting(Output output) implements View {
  @Override
  public Upkeep start(Workbench bench) {
    Keys own = Keys.of(output.columns());
    return (flows, _, changes) -> {
      Flow flow = flows.getFirst();
      if (flow.isEmpty()) {
        return changes.none();
      }
      Workbench.Held net =
          bench.hold(
              "SELECT %1$s FROM (SELECT *, unnest(range(abs(%2$s))) FROM (SELECT %3$s FROM (%4$s) %5$s))"
                  .formatted(
                      own.and(Carried.TIME, "sign(%1$s) AS %1$s".formatted(Carried.SIGN)),
                      Carried.SIGN,
                      own.and(
                          "arg_max(%1$s, %2$s) AS %1$s".formatted(Carried.TIME, Carried.SIGN),
                          "CAST(sum(%1$s) AS BIGINT) AS %1$s".formatted(Carried.SIGN)),
                      flow.rows(),
                      own.groupBy()));
      return changes.flow(net.rows(), net.count());
    };
  }
}
