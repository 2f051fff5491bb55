package dev.tarn.plugins.standard.transform;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.List;

/** The {@code select} node. */
public final class Select implements NodeType {
  private static final Setting<List<String>> COLUMNS =
      Setting.optional("columns", SettingType.COLUMNS, "The columns to keep.");
  private static final Setting<List<String>> DROP =
      Setting.optional(
          "drop", SettingType.COLUMNS, "The columns to leave out, if all others are to stay.");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "select",
          "Select",
          "Keeps some columns, in the order given, or drops some.",
          NodeSpec.Category.TRANSFORM,
          "columns",
          NodeSpec.Inputs.ONE,
          List.of(COLUMNS, DROP));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    if (node.find(COLUMNS).isPresent() == node.find(DROP).isPresent()) {
      throw node.mistake(
          COLUMNS, "Fill in either columns, to keep them, or drop, to leave them out.");
    }
    List<String> kept =
        node.find(COLUMNS).orElseGet(() -> Clauses.others(node.input(), node.get(DROP)));
    if (kept.isEmpty()) {
      throw node.mistake(DROP, "That drops every column. Keep at least one.");
    }
    return Operation.transform(
        Operation.Reach.ONE_FOR_ONE, Clauses.select(List.of(Sql.names(kept)), node.input().sql()));
  }

  @Override
  public String summary(Draft draft) {
    return draft.items(DROP).isEmpty()
        ? String.join(", ", draft.items(COLUMNS))
        : "drop " + String.join(", ", draft.items(DROP));
  }
}
