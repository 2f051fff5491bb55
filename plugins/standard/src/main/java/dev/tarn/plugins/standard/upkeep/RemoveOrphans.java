package dev.tarn.plugins.standard.upkeep;

import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.TableName;
import java.util.Optional;

/** The {@code remove-orphans} node. */
public final class RemoveOrphans extends MaintenanceNode {
  private static final Setting<String> OLDER_THAN =
      Setting.optional(
              "older-than", SettingType.TEXT, "The age, or the time, past which such files go.")
          .orElse("3d");

  public RemoveOrphans() {
    super(
        "remove-orphans",
        "Remove orphans",
        "Deletes the files in a table's folder that no table refers to, such as those of a killed"
            + " run.",
        "trash-2",
        OLDER_THAN);
  }

  @Override
  Maintenance request(TableName table, NodeContext node) {
    return new Maintenance.RemoveOrphans(table, cutoff(OLDER_THAN, node), Optional.empty());
  }

  @Override
  String details(Draft draft) {
    return "older than " + draft.text(OLDER_THAN);
  }
}
