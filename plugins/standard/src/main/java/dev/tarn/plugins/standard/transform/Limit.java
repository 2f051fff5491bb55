package dev.tarn.plugins.standard.transform;

import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.List;

/** The {@code limit} node. */
public final class Limit implements NodeType {
  private static final Setting<Long> ROWS =
      Setting.required("rows", new SettingType.Whole(0, Long.MAX_VALUE), "How many rows to keep.")
          .like("100");
  private static final Setting<Long> SKIP =
      Setting.optional(
              "skip", new SettingType.Whole(0, Long.MAX_VALUE), "How many rows to pass over first.")
          .orElse(0L);

  private static final NodeSpec SPEC =
      new NodeSpec(
          "limit",
          "Limit",
          "Keeps the first rows. Put a sort before it to say which those are.",
          NodeSpec.Category.TRANSFORM,
          "scissors",
          NodeSpec.Inputs.ONE,
          List.of(ROWS, SKIP));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    String offset = node.get(SKIP) == 0 ? "" : " OFFSET " + node.get(SKIP);
    return Operation.transform(
        Operation.Reach.WHOLE_INPUT,
        "SELECT * FROM " + node.input().sql() + " LIMIT " + node.get(ROWS) + offset);
  }

  @Override
  public String summary(Draft draft) {
    return draft.text(ROWS).isEmpty() ? "" : "first " + draft.text(ROWS);
  }
}
