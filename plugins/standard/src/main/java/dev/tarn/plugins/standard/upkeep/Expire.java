package dev.tarn.plugins.standard.upkeep;

import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.TableName;
import java.util.List;

/** The {@code expire} node. */
public final class Expire extends MaintenanceNode {
  private static final Setting<String> OLDER_THAN =
      Setting.optional(
              "older-than",
              SettingType.TEXT,
              "The age, or the time, past which snapshots go. Without it, the table's own retention"
                  + " applies, or else 5d.")
          .like("7d");
  private static final Setting<Long> RETAIN_LAST =
      Setting.optional(
              "retain-last",
              new SettingType.Whole(1, Integer.MAX_VALUE),
              "How many snapshots each branch keeps, however old.")
          .like("10");

  public Expire() {
    super(
        "expire",
        "Expire snapshots",
        "Forgets a table's old snapshots, and deletes the files that only they use. Branches and"
            + " tags keep theirs.",
        "clock",
        OLDER_THAN,
        RETAIN_LAST);
  }

  @Override
  Maintenance request(TableName table, NodeContext node) {
    return new Maintenance.Expire(
        table,
        cutoff(OLDER_THAN, node),
        node.find(RETAIN_LAST).stream().mapToInt(Long::intValue).findFirst(),
        List.of());
  }

  @Override
  String details(Draft draft) {
    String age = draft.text(OLDER_THAN);
    String kept = draft.text(RETAIN_LAST);
    return (age.isEmpty() ? "old snapshots" : "older than " + age)
        + (kept.isEmpty() ? "" : ", keep " + kept);
  }
}
