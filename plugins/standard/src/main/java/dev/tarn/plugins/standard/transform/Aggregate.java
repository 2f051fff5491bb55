package dev.tarn.plugins.standard.transform;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.stream.view.Grouping;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The {@code aggregate} node. */
public final class Aggregate implements NodeType {
  private static final Setting<List<String>> BY =
      Setting.optional(
          "by",
          SettingType.COLUMNS,
          "The columns whose values make a group; all rows are one group if none is given.");
  private static final Setting<Map<String, Fragment>> COMPUTE =
      Setting.optional(
              "compute",
              new SettingType.MapOf<>(SettingType.TEXT, SettingType.AGGREGATE),
              "A name and an aggregate for each column.")
          .like("sum(amount)");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "aggregate",
          "Aggregate",
          "Makes one row of each group, with sums, counts or any other aggregates.",
          NodeSpec.Category.RESHAPE,
          "pie-chart",
          NodeSpec.Inputs.ONE,
          List.of(BY, COMPUTE));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    List<String> by = node.find(BY).orElse(List.of());
    Map<String, Fragment> compute = node.find(COMPUTE).orElse(Map.of());
    if (by.isEmpty() && compute.isEmpty()) {
      throw node.mistake(COMPUTE, "Fill in compute. " + COMPUTE.help());
    }
    Clauses.requireDistinct(node, COMPUTE, by, compute.keySet());
    List<String> items =
        Stream.concat(by.stream().map(Sql::name), Clauses.named(compute, "").stream()).toList();
    String groups = by.isEmpty() ? "()" : Sql.names(by);
    return Clauses.view(
        node,
        Clauses.select(items, node.input().sql()) + "\n  GROUP BY " + groups,
        by,
        new Grouping(node.input(), by, Clauses.texts(compute))::operator);
  }

  @Override
  public String summary(Draft draft) {
    String by = draft.items(BY).isEmpty() ? "" : " by " + String.join(", ", draft.items(BY));
    return (String.join(", ", draft.items(COMPUTE)) + by).strip();
  }
}
