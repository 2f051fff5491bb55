package dev.tarn.plugins.standard.upkeep;

import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.TableName;
import java.util.Map;
import java.util.TreeMap;

/** The {@code compact} node. */
public final class Compact extends MaintenanceNode {
  static final Setting<String> WHERE =
      Setting.optional(
              "where",
              SettingType.TEXT,
              "Takes only the files that may hold rows for which this is true.")
          .like("day >= '2026-03-01'");
  static final Setting<Long> MIN_INPUT_FILES =
      Setting.optional(
              "min-input-files",
              new SettingType.Whole(1, Integer.MAX_VALUE),
              "How many small files a partition must have to be rewritten. Without it, 5.")
          .like("2");
  static final Setting<Boolean> REWRITE_ALL =
      Setting.optional("rewrite-all", SettingType.FLAG, "Rewrites every file, whatever its size.");

  private static final Setting<String> STRATEGY =
      Setting.optional(
          "strategy",
          SettingType.choice("binpack", "sort"),
          "Whether rows keep their order or are sorted. Without it, they are sorted if an order is"
              + " given.");
  private static final Setting<String> ORDER =
      Setting.optional(
              "sort-order",
              SettingType.TEXT,
              "Keys such as ts DESC, or zorder(x, y). Without it, sorting follows the table's"
                  + " order.")
          .like("zorder(x, y)");
  private static final Setting<Long> TARGET =
      Setting.optional(
              "target-file-size-bytes",
              new SettingType.Whole(1, 1L << 40),
              "The size of the new files, if not the table's.")
          .like("134217728");
  private static final Setting<Long> DELETE_FILES =
      Setting.optional(
              "delete-file-threshold",
              new SettingType.Whole(0, Integer.MAX_VALUE),
              "Rewrites any data file that has so many delete files.")
          .like("1")
          .folded();
  private static final Setting<Map<String, String>> OPTIONS =
      Setting.optional(
              "options",
              new SettingType.MapOf<>(SettingType.TEXT, SettingType.TEXT),
              "Other options of rewrite_data_files.")
          .folded();

  public Compact() {
    super(
        "compact",
        "Compact",
        "Rewrites a table's small files as large ones, without the rows that were deleted, and can"
            + " sort them.",
        "layers",
        STRATEGY,
        ORDER,
        WHERE,
        TARGET,
        MIN_INPUT_FILES,
        REWRITE_ALL,
        DELETE_FILES,
        OPTIONS,
        BRANCH);
  }

  @Override
  Maintenance request(TableName table, NodeContext node) {
    Map<String, String> options = new TreeMap<>(node.find(OPTIONS).orElse(Map.of()));
    options.putAll(options(node, TARGET, MIN_INPUT_FILES, REWRITE_ALL, DELETE_FILES));
    return new Maintenance.Compact(
        table, node.find(BRANCH), node.layout(STRATEGY, ORDER), node.fileFilter(WHERE), options);
  }

  /** Those of some settings that are given, as the options of their names. */
  static Map<String, String> options(NodeContext node, Setting<?>... settings) {
    Map<String, String> options = new TreeMap<>();
    for (Setting<?> setting : settings) {
      node.find(setting).ifPresent(value -> options.put(setting.name(), value.toString()));
    }
    return options;
  }

  @Override
  String details(Draft draft) {
    String order = draft.text(ORDER);
    String where = draft.text(WHERE);
    return (order.isEmpty() ? draft.text(STRATEGY) : "by " + order)
        + (where.isEmpty() ? "" : " where " + where);
  }
}
