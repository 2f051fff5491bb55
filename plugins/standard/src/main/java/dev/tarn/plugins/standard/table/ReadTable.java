package dev.tarn.plugins.standard.table;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.Followed;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.stream.log.LogPorts;
import dev.tarn.engine.stream.log.TableFeed;
import dev.tarn.engine.stream.time.EventTime;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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

  private static final Setting<Boolean> FOLLOW =
      Setting.optional(
              "follow",
              SettingType.FLAG,
              "Makes it a stream: the table's rows, as of version or at, and then each change.")
          .orElse(false);
  private static final Setting<Boolean> APPEND_ONLY =
      Setting.optional(
              "append-only",
              SettingType.FLAG,
              "With follow, promises that rows are only added. The stream stops if one is updated"
                  + " or deleted.")
          .orElse(false);
  private static final Setting<Boolean> SKIP_EXISTING =
      Setting.optional(
              "skip-existing",
              SettingType.FLAG,
              "With append-only, leaves out the rows that the table has at the start.")
          .orElse(false)
          .folded();
  private static final Setting<List<String>> KEY =
      Setting.optional(
              "key",
              new SettingType.ListOf<>(SettingType.TEXT),
              "With follow, the columns that tell rows apart, if not the table's own key.")
          .like("id")
          .folded();

  /** The settings that only a stream has. */
  private static final List<Setting<?>> FOLLOWING =
      List.of(
          APPEND_ONLY,
          SKIP_EXISTING,
          KEY,
          EventTime.COLUMN.folded(),
          EventTime.DELAY.folded(),
          EventTime.MAX_JUMP);

  private static final NodeSpec SPEC =
      new NodeSpec(
          "read-table",
          "Read table",
          "Reads a lake table. The whole run sees one snapshot of it, unless it follows the table's"
              + " changes.",
          NodeSpec.Category.SOURCE,
          "database",
          NodeSpec.Inputs.NONE,
          Stream.<Setting<?>>concat(Stream.of(TABLE, VERSION, AT, FOLLOW), FOLLOWING.stream())
              .toList());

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
    if (node.get(FOLLOW)) {
      return follow(node, version);
    }
    for (Setting<?> setting : FOLLOWING) {
      if (!node.find(setting).equals(setting.fallback())) {
        throw node.mistake(
            setting, "This is for a stream. Set follow: true, or remove " + setting.name() + ".");
      }
    }
    return new Operation.ReadTable(node.get(TABLE), version);
  }

  private static Operation follow(NodeContext node, TableVersion start) {
    if (node.get(SKIP_EXISTING) && !node.get(APPEND_ONLY)) {
      throw node.mistake(
          SKIP_EXISTING,
          "A row that was left out could be withdrawn later. Set append-only: true, or remove"
              + " skip-existing.");
    }
    if (node.get(APPEND_ONLY) && node.find(KEY).isPresent()) {
      throw node.mistake(KEY, "Rows that are only added need no key. Remove key or append-only.");
    }
    Followed table = node.follow(TABLE);
    Optional<List<String>> key =
        node.find(KEY)
            .map(
                names -> names.stream().map(name -> column(node, table, name)).distinct().toList());
    return new Operation.Follow(
        new TableFeed(
            node,
            table,
            new TableFeed.Settings(start, node.get(SKIP_EXISTING), node.get(APPEND_ONLY), key)));
  }

  private static String column(NodeContext node, Followed table, String name) {
    return Column.find(table.columns(), name)
        .orElseThrow(
            () ->
                node.mistake(
                    KEY,
                    "There is no column %s.%s"
                        .formatted(name, Spelling.hint(name, Column.names(table.columns())))))
        .name();
  }

  @Override
  public List<String> outputs(Draft draft) {
    return LogPorts.of(draft);
  }

  @Override
  public String summary(Draft draft) {
    String when = draft.text(VERSION) + draft.text(AT);
    return (draft.text(FOLLOW).equals("true") ? "follow " : "")
        + draft.text(TABLE)
        + (when.isEmpty() ? "" : " @ " + when);
  }
}
