package dev.tarn.plugins.standard.transform;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.stream.view.Deduplication;
import java.util.ArrayList;
import java.util.List;

/** The {@code deduplicate} node. */
public final class Deduplicate implements NodeType {
  private static final Setting<List<String>> BY =
      Setting.optional(
          "by",
          SettingType.COLUMNS,
          "The columns that make rows the same; all of them if none is given.");
  private static final Setting<List<Fragment>> ORDER_BY =
      Setting.optional(
              "order-by",
              SettingType.ORDER,
              "The order among repeats; ties go by the input's order.")
          .like("updated_at DESC");
  private static final Setting<String> KEEP =
      Setting.optional(
              "keep",
              SettingType.choice("first", "last"),
              "Which of the repeats to keep, in that order.")
          .orElse("first");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "deduplicate",
          "Deduplicate",
          "Keeps one row of each group of repeats, in the input's order.",
          NodeSpec.Category.TRANSFORM,
          "copy",
          NodeSpec.Inputs.ONE,
          List.of(BY, ORDER_BY, KEEP));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    List<String> names = Column.names(node.input().columns());
    List<String> by = node.find(BY).orElse(names);
    String position = Clauses.position(names);
    List<String> given = node.find(ORDER_BY).orElse(List.of()).stream().map(Fragment::sql).toList();
    boolean keepsLast = node.get(KEEP).equals("last");
    List<String> order = new ArrayList<>(given);
    order.add(position);
    String wanted = keepsLast ? "count(*) OVER (" + Clauses.window(by, List.of()) + ")" : "1";
    return Clauses.view(
        node,
        "SELECT * EXCLUDE ("
            + position
            + ")\n  FROM "
            + Clauses.numbered(node.input(), position)
            + "\n  QUALIFY row_number() OVER ("
            + Clauses.window(by, order)
            + ") = "
            + wanted
            + "\n  ORDER BY "
            + position,
        by,
        new Deduplication(node.input(), by, given, keepsLast)::operator);
  }

  @Override
  public String summary(Draft draft) {
    return draft.items(BY).isEmpty()
        ? "whole rows"
        : draft.text(KEEP) + " by " + String.join(", ", draft.items(BY));
  }
}
