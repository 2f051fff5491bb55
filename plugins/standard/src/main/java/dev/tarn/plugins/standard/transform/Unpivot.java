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

/** The {@code unpivot} node. */
public final class Unpivot implements NodeType {
  private static final Setting<List<String>> COLUMNS =
      Setting.required(
          "columns",
          SettingType.COLUMNS,
          "The columns to turn into rows; their types must be alike.");
  private static final Setting<String> NAME =
      Setting.optional("name", SettingType.TEXT, "The new column for their names.").orElse("name");
  private static final Setting<String> VALUE =
      Setting.optional("value", SettingType.TEXT, "The new column for their values.")
          .orElse("value");
  private static final Setting<Boolean> KEEP_NULLS =
      Setting.optional("keep-nulls", SettingType.FLAG, "Whether a NULL gives a row too.")
          .orElse(true);

  private static final NodeSpec SPEC =
      new NodeSpec(
          "unpivot",
          "Unpivot",
          "Turns columns into rows of a name and a value.",
          NodeSpec.Category.RESHAPE,
          "rotate-ccw",
          NodeSpec.Inputs.ONE,
          List.of(COLUMNS, NAME, VALUE, KEEP_NULLS));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    List<String> others = Clauses.others(node.input(), node.get(COLUMNS));
    Clauses.requireDistinct(node, NAME, others, List.of(node.get(NAME)));
    Clauses.requireDistinct(node, VALUE, others, List.of(node.get(NAME), node.get(VALUE)));
    return Operation.transform(
        Operation.Reach.ROW_BY_ROW,
        "SELECT * FROM "
            + node.input().sql()
            + "\n  UNPIVOT "
            + (node.get(KEEP_NULLS) ? "INCLUDE" : "EXCLUDE")
            + " NULLS ("
            + Sql.name(node.get(VALUE))
            + " FOR "
            + Sql.name(node.get(NAME))
            + " IN ("
            + Sql.names(node.get(COLUMNS))
            + "))");
  }

  @Override
  public String summary(Draft draft) {
    return String.join(", ", draft.items(COLUMNS));
  }
}
