package dev.tarn.plugins.standard.table;

import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableWrite;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The {@code write-table} node. */
public final class WriteTable implements NodeType {
  private static final Setting<TableName> TABLE =
      Setting.required("table", SettingType.TABLE, "The table to write; it is created if need be.")
          .like("shop.orders");
  private static final Setting<String> MODE =
      Setting.optional(
              "mode",
              SettingType.choice("append", "overwrite", "replace-partitions", "upsert"),
              "Which of the table's rows the input replaces: none, all, those in its partitions, or"
                  + " those with its keys. Earlier snapshots stay.")
          .orElse("append");
  private static final Setting<List<String>> KEY =
      Setting.optional(
          "key",
          SettingType.COLUMNS,
          "For an upsert, the columns that tell rows apart. The input must have each key once.");
  private static final Setting<List<String>> PARTITION_BY =
      Setting.optional(
              "partition-by",
              new SettingType.ListOf<>(new SettingType.PartitionField()),
              "Columns, or year, month, day, hour, bucket or truncate of one, by which to split the"
                  + " files.")
          .like("day(ts)");
  private static final Setting<Map<String, String>> PROPERTIES =
      Setting.optional(
              "properties",
              new SettingType.MapOf<>(SettingType.TEXT, SettingType.TEXT),
              "Iceberg table properties to set.")
          .folded();

  private static final NodeSpec SPEC =
      new NodeSpec(
          "write-table",
          "Write table",
          "Writes rows to an Iceberg table in the lake. Columns are matched by name, and new ones"
              + " are added. Its output is the whole table as the run leaves it.",
          NodeSpec.Category.SINK,
          "hard-drive",
          NodeSpec.Inputs.ONE,
          List.of(TABLE, MODE, KEY, PARTITION_BY, PROPERTIES));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    TableWrite.Mode mode =
        TableWrite.Mode.valueOf(node.get(MODE).toUpperCase(Locale.ROOT).replace('-', '_'));
    List<String> key = node.find(KEY).orElse(List.of());
    if (mode == TableWrite.Mode.UPSERT && key.isEmpty()) {
      key = node.input().edge().key();
      if (key.isEmpty()) {
        throw node.mistake(
            KEY,
            "An upsert needs a key: the columns that tell rows apart."
                + (node.streams()
                    ? " If there are none, set mode: overwrite, which writes the whole result at"
                        + " each checkpoint."
                    : ""));
      }
    }
    if (mode != TableWrite.Mode.UPSERT && !key.isEmpty()) {
      throw node.mistake(KEY, "Only an upsert has a key. Set mode: upsert, or remove the key.");
    }
    return new Operation.WriteTable(
        new TableWrite(
            node.get(TABLE),
            mode,
            node.find(PARTITION_BY).orElse(List.of()),
            node.find(PROPERTIES).orElse(Map.of()),
            key));
  }

  @Override
  public String summary(Draft draft) {
    List<String> key = draft.items(KEY);
    return draft.text(MODE)
        + " "
        + draft.text(TABLE)
        + (key.isEmpty() ? "" : " by " + String.join(", ", key));
  }
}
