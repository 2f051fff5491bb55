package dev.tarn.plugins.standard.stream;

import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.node.Chosen;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.stream.window.Trigger;
import java.time.Duration;
import java.util.List;

/** How a window's triggers are written. */
final class TriggerForms {
  private static final Setting<Duration> EVERY =
      Setting.required(
              "every", SettingType.PERIOD, "Fires when the clock is at a multiple of this.")
          .like("1m");
  private static final Setting<Duration> OFFSET =
      Setting.optional("offset", SettingType.PERIOD, "How long after each multiple.")
          .orElse(Duration.ZERO)
          .folded();
  private static final Setting<Duration> AFTER =
      Setting.required(
              "after", SettingType.PERIOD, "Fires this long after the first row that waits.")
          .like("10s");
  private static final Setting<Long> COUNT =
      Setting.required(
              "count",
              new SettingType.Whole(1, Long.MAX_VALUE),
              "Fires at the row that makes so many wait.")
          .like("100");

  static final SettingType<List<Chosen>> TYPE =
      new SettingType.ListOf<>(
          new SettingType.OneOf(
              "trigger",
              List.of(
                  new SettingType.Form("On the clock", EVERY, List.of(OFFSET)),
                  new SettingType.Form("After a delay", AFTER, List.of()),
                  new SettingType.Form("By count", COUNT, List.of())),
              List.of()));

  private TriggerForms() {}

  static List<Trigger> read(NodeContext node, List<Chosen> triggers) {
    return triggers.stream().map(trigger -> read(node, trigger)).toList();
  }

  private static Trigger read(NodeContext node, Chosen trigger) {
    if (trigger.find(COUNT).isPresent()) {
      return new Trigger.Count(trigger.get(COUNT));
    }
    if (trigger.find(AFTER).isPresent()) {
      return new Trigger.After(Micros.of(trigger.get(AFTER)));
    }
    if (trigger.get(EVERY).isZero()) {
      throw node.mistake(
          trigger, EVERY, "every must be above 0. To fire as soon as rows wait, write after: 0s.");
    }
    return new Trigger.Every(Micros.of(trigger.get(EVERY)), Micros.of(trigger.get(OFFSET)));
  }
}
