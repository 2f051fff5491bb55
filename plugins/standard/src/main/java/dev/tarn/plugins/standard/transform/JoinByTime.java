package dev.tarn.plugins.standard.transform;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.stream.timed.TimedInput;
import dev.tarn.engine.stream.timed.TimedJoin;
import dev.tarn.engine.stream.view.Joining;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The settings that make a {@code join} go by event time. */
final class JoinByTime {
  static final Setting<Duration> WITHIN =
      Setting.optional(
              "within",
              SettingType.PERIOD,
              "Pairs only rows whose event times are at most this far apart.")
          .like("10m")
          .folded();
  static final Setting<Boolean> AS_OF =
      Setting.optional(
              "as-of",
              SettingType.FLAG,
              "Pairs each row with the version that its key had in the second input at its event"
                  + " time.")
          .orElse(false)
          .folded();
  static final Setting<List<String>> EVENT_TIME =
      Setting.optional(
              "event-time",
              new SettingType.ListOf<>(SettingType.TEXT),
              "For within and as-of, each input's column of times, or one name for those that have"
                  + " it. A stream's rows carry a time already.")
          .like("ts")
          .folded();

  private JoinByTime() {}

  /** A few words for a join that goes by time, or else none. */
  static String summary(Draft draft) {
    return !draft.text(WITHIN).isEmpty()
        ? " within " + draft.text(WITHIN)
        : draft.text(AS_OF).isEmpty() || draft.text(AS_OF).equalsIgnoreCase("false")
            ? ""
            : " as of its time";
  }

  static List<String> outputs(Draft draft) {
    return summary(draft).isEmpty()
        ? List.of(NodeType.MAIN)
        : List.of(NodeType.MAIN, TimedJoin.TOO_LATE, TimedJoin.TOO_LATE_RIGHT);
  }

  /**
   * The operation, if the node goes by time.
   *
   * @param query the same join without regard to time, in which mistakes are marked
   */
  static Optional<Operation> plan(NodeContext node, Joining join, String query) {
    Optional<Duration> within = node.find(WITHIN);
    List<String> times = node.find(EVENT_TIME).orElse(List.of());
    if (within.isEmpty() && !node.get(AS_OF)) {
      if (!times.isEmpty()) {
        throw node.mistake(
            EVENT_TIME,
            "This join does not go by time. Set within or as-of, or remove event-time.");
      }
      return Optional.empty();
    }
    if (within.isPresent() && node.get(AS_OF)) {
      throw node.mistake(AS_OF, "A join goes either by within or by as-of. Remove one of them.");
    }
    if (times.size() > 2) {
      throw node.mistake(
          EVENT_TIME, "Name one column for each of the two inputs, or one for both.");
    }
    node.describe(query);
    TimedInput left = TimedInput.of(node, join.left(), time(times, 0, join.left(), join.right()));
    TimedInput right = TimedInput.of(node, join.right(), time(times, 1, join.right(), join.left()));
    return Optional.of(
        new Operation.Operate(
            within.isPresent()
                ? TimedJoin.within(join, left, right, Micros.of(within.get()), node.session())
                : TimedJoin.asOf(join, left, right, node.session())));
  }

  /** One name is not meant for an input that lacks it, if the other has it. */
  private static Optional<String> time(List<String> names, int index, Input own, Input other) {
    return names.size() == 2
        ? Optional.of(names.get(index))
        : names.stream()
            .filter(
                name ->
                    Column.find(own.columns(), name).isPresent()
                        || Column.find(other.columns(), name).isEmpty())
            .findFirst();
  }
}
