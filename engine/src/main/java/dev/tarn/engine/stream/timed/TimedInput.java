package dev.tarn.engine.stream.timed;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.time.EventTime;
import java.util.Optional;

/**
 * An operator's input, and when its rows happened.
 *
 * @param time SQL over its own and its {@link Carried} columns, for microseconds that are not NULL
 */
public record TimedInput(Input input, String time) {
  /** A stream whose rows go by the event time that they carry. */
  public static TimedInput of(Input stream) {
    return new TimedInput(stream, Carried.TIME);
  }

  /**
   * An input whose rows go by a column, if a node's {@code event-time} names one. A bounded input
   * needs that.
   */
  public static TimedInput of(NodeContext node, Input input, Optional<String> column) {
    if (column.isEmpty()) {
      if (!input.edge().isStream()) {
        throw node.mistake(
            EventTime.COLUMN,
            "%s is no stream, so its rows have no event time. Name its column of times under event-time."
                .formatted(input.name()));
      }
      return of(input);
    }
    Column times = EventTime.find(node, column.get(), input.columns());
    String missing =
        "A row of %s has no event time in %s. Filter such rows out, or fill it in."
            .formatted(input.name(), times.name());
    return new TimedInput(
        input,
        "coalesce(%s, error(%s))"
            .formatted(
                Micros.sql(Sql.name(times.name()), times.type(), node.zone()).orElseThrow(),
                Sql.text(missing)));
  }

  /** Refuses an input whose rows can be withdrawn, since nothing made of them can be. */
  public void requireLasting() {
    if (input.edge().withdraws()) {
      throw TarnException.invalid(
          "Rows of %s can be withdrawn, and what this node emits is final. Take its changelog or, if it is a window, set allowed-lateness: 0s and no early on it."
              .formatted(input.name()));
    }
  }

  /** The output for its rows that come too late. */
  public Output tooLate() {
    return new Output(input.columns(), Edge.APPEND_ONLY, true);
  }
}
