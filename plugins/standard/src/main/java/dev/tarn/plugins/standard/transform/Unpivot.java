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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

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
    List<Column> stacked =
        node.input().columns().stream().filter(column -> !others.contains(column.name())).toList();
    MixedNumbers numbers = new MixedNumbers(stacked, node.session());
    Map<String, String> checked = new LinkedHashMap<>();
    stacked.forEach(
        column -> numbers.checked(column).ifPresent(value -> checked.put(column.name(), value)));
    String from =
        checked.isEmpty()
            ? node.input().sql()
            : "(" + Clauses.select(List.of(Clauses.replacing(checked)), node.input().sql()) + ")";
    return Operation.transform(
        Operation.Reach.ROW_BY_ROW,
        "SELECT * FROM "
            + from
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
