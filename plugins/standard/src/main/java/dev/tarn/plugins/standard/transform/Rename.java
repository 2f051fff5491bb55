package dev.tarn.plugins.standard.transform;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.List;
import java.util.Map;

/** The {@code rename} node. */
public final class Rename implements NodeType {
  private static final Setting<Map<String, String>> COLUMNS =
      Setting.required(
              "columns",
              new SettingType.MapOf<>(SettingType.COLUMN, SettingType.TEXT),
              "A new name for each column.")
          .like("new_name");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "rename",
          "Rename",
          "Gives columns new names.",
          NodeSpec.Category.TRANSFORM,
          "edit-3",
          NodeSpec.Inputs.ONE,
          List.of(COLUMNS));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    Map<String, String> names = node.get(COLUMNS);
    if (names.containsValue("")) {
      throw node.mistake(COLUMNS, "Give each listed column a new name.");
    }
    Clauses.requireDistinct(
        node, COLUMNS, Clauses.others(node.input(), names.keySet()), names.values());
    List<String> items =
        Column.names(node.input().columns()).stream()
            .map(
                name ->
                    names.containsKey(name)
                        ? Clauses.as(Sql.name(name), names.get(name))
                        : Sql.name(name))
            .toList();
    return Operation.transform(
        Operation.Reach.ONE_FOR_ONE, Clauses.select(items, node.input().sql()));
  }

  @Override
  public String summary(Draft draft) {
    return String.join(", ", draft.items(COLUMNS));
  }
}
