package dev.tarn.plugins.standard.transform;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The {@code rank} node. */
public final class Rank implements NodeType {
  private static final Setting<List<String>> BY =
      Setting.optional(
          "by",
          SettingType.COLUMNS,
          "The columns whose values make a group; all rows are one group if none is given.");
  private static final Setting<List<Fragment>> ORDER_BY =
      Setting.optional(
              "order-by",
              SettingType.ORDER,
              "The order within a group, in which rows also leave; aggregates run up to each row"
                  + " and its ties. Without it, rows keep the input's order and aggregates cover"
                  + " the group.")
          .like("amount DESC");
  private static final Setting<Map<String, Fragment>> COMPUTE =
      Setting.optional(
              "compute",
              new SettingType.MapOf<>(SettingType.TEXT, SettingType.AGGREGATE),
              "A name and one function call, without OVER, for each new column; rank: rank() if"
                  + " none is given.")
          .like("row_number()");
  private static final Setting<Long> TOP =
      Setting.optional(
              "top",
              new SettingType.Whole(1, Long.MAX_VALUE),
              "Keeps only the rows of each group up to this rank, ties included.")
          .like("3");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "rank",
          "Rank",
          "Adds window functions: ranks, running totals, and values of neighbouring rows.",
          NodeSpec.Category.TRANSFORM,
          "award",
          NodeSpec.Inputs.ONE,
          List.of(BY, ORDER_BY, COMPUTE, TOP));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    if (node.find(ORDER_BY).isEmpty()
        && (node.find(COMPUTE).isEmpty() || node.find(TOP).isPresent())) {
      throw node.mistake(ORDER_BY, "Fill in order-by, to say what ranks first.");
    }
    Map<String, Fragment> compute =
        node.find(COMPUTE).orElse(Map.of("rank", new Fragment("rank()", false)));
    Clauses.requireDistinct(node, COMPUTE, Column.names(node.input().columns()), compute.keySet());
    List<String> by = node.find(BY).orElse(List.of());
    return node.find(ORDER_BY)
        .map(order -> inOrder(node, by, order, compute))
        .orElseGet(() -> asTheyCome(node, by, compute));
  }

  private static Operation inOrder(
      NodeContext node, List<String> by, List<Fragment> order, Map<String, Fragment> compute) {
    String over = " OVER (" + Clauses.window(by, order) + ")";
    List<String> items = new ArrayList<>(List.of("*"));
    items.addAll(Clauses.named(compute, over));
    return Operation.transform(
        node.find(TOP).isPresent()
            ? Operation.Reach.WHOLE_INPUT
            : Operation.Reach.ONE_FOR_ONE_IN_CONTEXT,
        Clauses.select(items, node.input().sql())
            + node.find(TOP).map(top -> "\n  QUALIFY rank()" + over + " <= " + top).orElse("")
            + "\n  ORDER BY "
            + Clauses.list(Stream.concat(by.stream().map(Sql::name), order.stream()).toList()));
  }

  /** A window without an order of its own would see a group's rows in any order. */
  private static Operation asTheyCome(
      NodeContext node, List<String> by, Map<String, Fragment> compute) {
    List<String> taken = new ArrayList<>(Column.names(node.input().columns()));
    taken.addAll(compute.keySet());
    String position = Clauses.position(taken);
    String over =
        " OVER ("
            + Clauses.window(by, List.of(position))
            + " ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)";
    List<String> items = new ArrayList<>(List.of("* EXCLUDE (" + position + ")"));
    items.addAll(Clauses.named(compute, over));
    return Operation.transform(
        Operation.Reach.ONE_FOR_ONE_IN_CONTEXT,
        Clauses.select(items, Clauses.numbered(node.input(), position))
            + "\n  ORDER BY "
            + position);
  }

  @Override
  public String summary(Draft draft) {
    return (draft.text(TOP).isEmpty() ? "" : "top " + draft.text(TOP) + " ")
        + String.join(", ", draft.items(draft.items(ORDER_BY).isEmpty() ? COMPUTE : ORDER_BY));
  }
}
