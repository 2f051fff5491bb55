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
import java.util.Map;
import java.util.Optional;

/** The {@code filter} node. */
public final class Filter implements NodeType {
  private static final Setting<Fragment> WHERE =
      Setting.required(
              "where",
              SettingType.CONDITION,
              "The condition that a row must meet; NULL counts as false.")
          .like("status = 'paid'");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "filter",
          "Filter",
          "Keeps the rows that meet a condition.",
          NodeSpec.Category.TRANSFORM,
          "filter",
          NodeSpec.Inputs.ONE,
          List.of(WHERE));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    Fragment where = node.get(WHERE);
    String query = "SELECT * FROM " + node.input().sql() + "\n  WHERE " + where;
    return new Operation.Transform(
        Map.of(MAIN, query), Operation.Reach.ROW_BY_ROW, Optional.of(where));
  }

  @Override
  public String summary(Draft draft) {
    return draft.text(WHERE);
  }
}
