package dev.tarn.plugins.standard.transform;

import static java.util.Objects.requireNonNull;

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
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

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
              + " that lacks them. A number that would be rounded to share a column stops the run.",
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
    Map<String, MixedNumbers> stacks = new HashMap<>();
    node.inputs().stream()
        .flatMap(input -> input.columns().stream())
        .collect(Collectors.groupingBy(column -> Sql.fold(column.name())))
        .forEach((name, columns) -> stacks.put(name, new MixedNumbers(columns, node.session())));
    for (Input input : node.inputs()) {
      Map<String, String> checked = new LinkedHashMap<>();
      for (Column column : input.columns()) {
        requireNonNull(stacks.get(Sql.fold(column.name())))
            .checked(column)
            .ifPresent(value -> checked.put(column.name(), value));
      }
      node.find(LABEL)
          .ifPresent(
              label ->
                  Clauses.requireDistinct(
                      node, LABEL, Column.names(input.columns()), List.of(label)));
      parts.add(
          "SELECT "
              + Clauses.replacing(checked)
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
