package dev.tarn.plugins.standard.upkeep;

import dev.tarn.engine.data.Durations;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.TableName;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** What maintenance nodes share: they work on a {@code table}, or on that of the node before. */
abstract class MaintenanceNode implements NodeType {
  static final Setting<String> BRANCH =
      Setting.optional("branch", SettingType.TEXT, "The branch to work on, if not that of the run.")
          .folded();

  private static final Setting<TableName> TABLE =
      Setting.optional(
              "table", SettingType.TABLE, "The table, unless the node follows one that writes it.")
          .like("shop.orders");

  private static final Setting<Duration> EVERY =
      Setting.optional(
              "every", SettingType.PERIOD, "In a stream, how often to run between checkpoints too.")
          .like("10m");

  private final NodeSpec spec;

  MaintenanceNode(
      String id, String title, String description, String icon, Setting<?>... settings) {
    spec =
        new NodeSpec(
            id,
            title,
            description + " It runs after the run's commit, and its preview shows its plan.",
            NodeSpec.Category.MAINTENANCE,
            icon,
            NodeSpec.Inputs.AT_MOST_ONE,
            Stream.of(Stream.of(TABLE), Stream.of(settings), Stream.of(EVERY))
                .<Setting<?>>flatMap(some -> some)
                .toList());
  }

  abstract Maintenance request(TableName table, NodeContext node);

  /** A few words for the card, to follow the table's name. */
  abstract String details(Draft draft);

  @Override
  public final NodeSpec spec() {
    return spec;
  }

  @Override
  public final Operation plan(NodeContext node) {
    TableName table =
        node.find(TABLE)
            .or(() -> node.inputs().stream().findFirst().flatMap(Input::table))
            .orElseThrow(
                () ->
                    node.mistake(
                        TABLE, "Name a table, or connect this node to one that writes a table."));
    return new Operation.Maintain(request(table, node), node.find(EVERY));
  }

  @Override
  public final String summary(Draft draft) {
    String every = draft.text(EVERY).isEmpty() ? "" : " every " + draft.text(EVERY);
    return ((draft.text(TABLE) + " " + details(draft)).strip() + every).strip();
  }

  /** Reads a setting that is an age or a time. */
  static Optional<Maintenance.Cutoff> cutoff(Setting<String> setting, NodeContext node) {
    return node.find(setting)
        .map(
            text ->
                Durations.parse(text)
                    .<Maintenance.Cutoff>map(Maintenance.Cutoff.Ago::new)
                    .or(() -> node.session().time(text).map(Maintenance.Cutoff.At::new))
                    .orElseThrow(
                        () ->
                            node.mistake(
                                setting,
                                "\"%s\" is neither an age such as 12h or 7d, nor a time such as 2026-03-01 08:00."
                                    .formatted(text))));
  }
}
