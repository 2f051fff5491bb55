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

/** The {@code sql} node. */
public final class Query implements NodeType {
  private static final Setting<Fragment> QUERY =
      Setting.required("query", SettingType.QUERY, "A SELECT in DuckDB's dialect.")
          .like("SELECT * FROM orders");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "sql",
          "SQL",
          "Runs one query over its inputs, which go by their nodes' names, and lake tables.",
          NodeSpec.Category.TRANSFORM,
          "code",
          NodeSpec.Inputs.atLeast(0),
          List.of(QUERY));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    return node.compile(QUERY);
  }

  @Override
  public String summary(Draft draft) {
    return draft.text(QUERY).strip().replaceAll("\\s+", " ");
  }
}
