package dev.tarn.plugins.standard.upkeep;

import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.TableName;
import java.time.Duration;

/** The {@code compact-topic} node. */
public final class CompactTopic extends MaintenanceNode {
  private static final Setting<Boolean> BY_KEY =
      Setting.optional(
              "by-key",
              SettingType.FLAG,
              "Whether to keep only each key's latest row. If not, only retention applies.")
          .orElse(true);
  private static final Setting<Duration> KEEP_TOMBSTONES =
      Setting.optional(
              "keep-tombstones",
              SettingType.PERIOD,
              "How long a tombstone stays, for consumers that are behind.")
          .orElse(Maintenance.CleanTopic.USUAL_TOMBSTONES);

  public CompactTopic() {
    super(
        "compact-topic",
        "Compact topic",
        "Keeps the latest row of each key in a topic, and applies its retention. No offset"
            + " changes.",
        "scissors",
        BY_KEY,
        KEEP_TOMBSTONES);
  }

  @Override
  Maintenance request(TableName table, NodeContext node) {
    return new Maintenance.CleanTopic(table, node.get(BY_KEY), node.get(KEEP_TOMBSTONES));
  }

  @Override
  String details(Draft draft) {
    return draft.text(BY_KEY).equals("false") ? "by retention" : "by key";
  }
}
