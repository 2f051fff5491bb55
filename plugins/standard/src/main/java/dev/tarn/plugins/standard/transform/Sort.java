package dev.tarn.plugins.standard.transform;

import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.List;

/** The {@code sort} node. */
public final class Sort implements NodeType {
  private static final Setting<List<Fragment>> BY =
      Setting.required(
              "by", SettingType.ORDER, "Columns or expressions, each optionally with DESC.")
          .like("amount DESC");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "sort",
          "Sort",
          "Puts rows in order, with NULLs last unless told otherwise and ties in any order. A later"
              + " join, aggregate or pivot does not keep it.",
          NodeSpec.Category.TRANSFORM,
          "bar-chart",
          NodeSpec.Inputs.ONE,
          List.of(BY));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    return Operation.transform(
        Operation.Reach.ONE_FOR_ONE_IN_CONTEXT,
        "SELECT * FROM " + node.input().sql() + "\n  ORDER BY " + Clauses.list(node.get(BY)));
  }

  @Override
  public String summary(Draft draft) {
    return String.join(", ", draft.items(BY));
  }
}
