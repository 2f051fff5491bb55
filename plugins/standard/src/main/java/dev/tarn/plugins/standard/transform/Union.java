package dev.tarn.plugins.standard.transform;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.ArrayList;
import java.util.List;

/** The {@code union} node. */
public final class Union implements NodeType {
  private static final Setting<String> LABEL =
      Setting.optional(
              "label",
              SettingType.TEXT,
              "The name of a new column that says which input each row came from.")
          .like("source");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "union",
          "Union",
          "Stacks the rows of its inputs. Columns are matched by name, and are NULL for an input"
              + " that lacks them.",
          NodeSpec.Category.COMBINE,
          "layers",
          NodeSpec.Inputs.atLeast(2),
          List.of(LABEL));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    List<String> parts = new ArrayList<>();
    for (Input input : node.inputs()) {
      node.find(LABEL)
          .ifPresent(
              label ->
                  Clauses.requireDistinct(
                      node, LABEL, Column.names(input.columns()), List.of(label)));
      parts.add(
          "SELECT *"
              + node.find(LABEL)
                  .map(label -> ", " + Clauses.as(Sql.text(input.name()), label))
                  .orElse("")
              + " FROM "
              + input.sql());
    }
    return Operation.transform(
        Operation.Reach.ROW_BY_ROW, String.join("\n  UNION ALL BY NAME ", parts));
  }

  @Override
  public String summary(Draft draft) {
    return draft.text(LABEL).isEmpty() ? "by column name" : "labelled in " + draft.text(LABEL);
  }
}
