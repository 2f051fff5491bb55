package dev.tarn.plugins.standard.table;

import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.util.List;

/** The {@code read-table} node. */
public final class ReadTable implements NodeType {
  private static final Setting<TableName> TABLE =
      Setting.required("table", SettingType.TABLE, "The table to read.").like("shop.orders");
  private static final Setting<String> VERSION =
      Setting.optional(
              "version",
              SettingType.TEXT,
              "A snapshot id, branch or tag to read in place of the current rows.")
          .folded();
  private static final Setting<String> AT =
      Setting.optional(
              "at",
              SettingType.TEXT,
              "A time at which to read the table, in the project's zone unless it has an offset.")
          .like("2026-03-01 08:00")
          .folded();

  private static final NodeSpec SPEC =
      new NodeSpec(
          "read-table",
          "Read table",
          "Reads a lake table. The whole run sees one snapshot of it.",
          NodeSpec.Category.SOURCE,
          "database",
          NodeSpec.Inputs.NONE,
          List.of(TABLE, VERSION, AT));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    if (node.find(VERSION).isPresent() && node.find(AT).isPresent()) {
      throw node.mistake(AT, "Give version or at, not both.");
    }
    TableVersion version =
        node.find(VERSION)
            .<TableVersion>map(TableVersion.Named::new)
            .or(() -> node.time(AT).map(TableVersion.At::new))
            .orElse(TableVersion.CURRENT);
    return new Operation.ReadTable(node.get(TABLE), version);
  }

  @Override
  public String summary(Draft draft) {
    String when = draft.text(VERSION) + draft.text(AT);
    return draft.text(TABLE) + (when.isEmpty() ? "" : " @ " + when);
  }
}
