package dev.tarn.engine.stream.window;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.node.Input;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that planning has settled about a window.
 *
 * @param time SQL for a row's event time, in microseconds
 */
record Design(WindowSettings settings, Input input, String time, Measures measures, Edge edge) {
  Windowing windowing() {
    return settings.windowing();
  }

  Firing firing() {
    return settings.firing();
  }

  /** Whether the input's rows can be withdrawn. */
  boolean isChanging() {
    return input.edge().withdraws();
  }

  /** Whether a row can be too late. */
  boolean drops() {
    return input.edge().isStream()
        && !settings.bounds().isEmpty()
        && (firing().allowedLateness() != Firing.FOREVER);
  }

  /** Whether every row must be taken by itself, in its turn. */
  boolean takesRowsSingly() {
    return isChanging()
        || firing().early().stream().anyMatch(Trigger.Count.class::isInstance)
        || (input.edge().isStream() && measures.totals().addsFloats());
  }

  /** The input's columns, and whether a row is a withdrawal if it can be one. */
  List<Column> tooLateColumns() {
    Column undo = new Column(Column.freeName(input.columns(), "_undo"), DataType.Simple.BOOLEAN);
    return Stream.concat(input.columns().stream(), isChanging() ? Stream.of(undo) : Stream.empty())
        .toList();
  }
}
