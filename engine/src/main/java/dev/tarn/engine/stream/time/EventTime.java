package dev.tarn.engine.stream.time;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.problem.Spelling;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;

/**
 * How a source tells when its rows happened.
 *
 * @param column the one that says so; without it, a row happens when it arrives
 * @param delay how far the watermark stays behind the greatest time, in microseconds
 * @param maxJump how far one row alone may take the greatest time, in microseconds
 * @param zone that of times that name none
 */
public record EventTime(Optional<String> column, long delay, long maxJump, ZoneId zone) {
  public static final Setting<String> COLUMN =
      Setting.optional(
              "event-time",
              SettingType.TEXT,
              "The column that says when a row happened. Without it, a row happens when it"
                  + " arrives.")
          .like("ts");
  public static final Setting<Duration> DELAY =
      Setting.optional(
              "delay",
              SettingType.PERIOD,
              "How far the watermark stays behind the latest event time, to wait for stragglers.")
          .orElse(Duration.ZERO)
          .like("10s");
  public static final Setting<Duration> MAX_JUMP =
      Setting.optional(
              "max-jump",
              SettingType.PERIOD,
              "A row further ahead than this moves the watermark only if the next row bears it"
                  + " out.")
          .orElse(Duration.ofDays(1))
          .folded();
  public static final List<Setting<?>> SETTINGS = List.of(COLUMN, DELAY, MAX_JUMP);

  /** Why a row without an event time is rejected. */
  public static final String MISSING =
      "The row has no event time. Mend it, or name another column under event-time.";

  /** What a node with all the {@link #SETTINGS} says. */
  public static EventTime of(NodeContext node) {
    if (node.find(COLUMN).isEmpty() && !node.get(DELAY).isZero()) {
      throw node.mistake(
          DELAY,
          "Without event-time no row is out of order, so delay has nothing to wait for. Set"
              + " event-time, or remove delay.");
    }
    return new EventTime(
        node.find(COLUMN), Micros.of(node.get(DELAY)), Micros.of(node.get(MAX_JUMP)), node.zone());
  }

  /** The column that a node's {@code event-time} names, which must hold dates or timestamps. */
  public static Optional<Column> find(NodeContext node, List<Column> columns) {
    return node.find(COLUMN).map(name -> find(node, name, columns));
  }

  /** The same for one of the names that it gives. */
  public static Column find(NodeContext node, String name, List<Column> columns) {
    Column column =
        named(name, columns)
            .orElseThrow(
                () ->
                    node.mistake(
                        COLUMN,
                        "There is no column %s.%s"
                            .formatted(name, Spelling.hint(name, Column.names(columns)))));
    if (Micros.sql(name, column.type(), node.zone()).isEmpty()) {
      throw node.mistake(
          COLUMN,
          "Column %s is of type %s. An event time must be a timestamp or a date."
              .formatted(column.name(), column.type().label()));
    }
    return column;
  }

  /** The column of event times, if there is one. */
  public Optional<Column> among(List<Column> columns) {
    return column.flatMap(name -> named(name, columns));
  }

  private static Optional<Column> named(String name, List<Column> columns) {
    return columns.stream()
        .filter(each -> Sql.fold(each.name()).equals(Sql.fold(name)))
        .findFirst();
  }

  /** SQL for the microseconds in a column of times; NULL if a row has none, or an infinite one. */
  public String sql(Column times) {
    return Micros.sql(Sql.name(times.name()), times.type(), zone).orElseThrow();
  }
}
