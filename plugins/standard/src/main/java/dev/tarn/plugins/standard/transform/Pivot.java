package dev.tarn.plugins.standard.transform;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.List;
import java.util.stream.Stream;

/** The {@code pivot} node. */
public final class Pivot implements NodeType {
  private static final Setting<String> COLUMN =
      Setting.required("column", SettingType.COLUMN, "The column whose values name the new ones.");
  private static final Setting<List<String>> VALUES =
      Setting.required(
              "values",
              new SettingType.ListOf<>(SettingType.TEXT),
              "Those values. Listing them keeps the output's columns the same from run to run.")
          .like("paid");
  private static final Setting<Fragment> CELL =
      Setting.required("cell", SettingType.AGGREGATE, "The aggregate that fills each cell.")
          .like("sum(amount)");
  private static final Setting<List<String>> BY =
      Setting.optional(
          "by",
          SettingType.COLUMNS,
          "The columns whose values make a row; all that are not otherwise used if none is given.");
  private static final Setting<String> OTHERS =
      Setting.optional(
              "others",
              SettingType.TEXT,
              "A column for the values that are not listed, and NULL. Without it, one stops the"
                  + " run.")
          .like("other");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "pivot",
          "Pivot",
          "Turns the values of one column into columns.",
          NodeSpec.Category.RESHAPE,
          "rotate-cw",
          NodeSpec.Inputs.ONE,
          List.of(COLUMN, VALUES, CELL, BY, OTHERS));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    String column = Sql.name(node.get(COLUMN));
    List<String> by = node.find(BY).orElse(List.of());
    List<String> names =
        Stream.concat(node.get(VALUES).stream(), node.find(OTHERS).stream()).toList();
    if (names.contains("")) {
      throw node.mistake(
          VALUES, "A column needs a name, so the empty text cannot be listed. It goes to others.");
    }
    Clauses.requireDistinct(node, VALUES, by, names);
    String unlisted =
        node.find(OTHERS)
            .map(Sql::text)
            .orElse(
                "error(concat("
                    + Sql.text(node.get(COLUMN) + " has the value ")
                    + ", coalesce(CAST("
                    + column
                    + " AS VARCHAR), 'NULL'), ', which is not in values. List it, or name a column"
                    + " in others.'))");
    String label =
        node.get(VALUES).stream()
            .map(value -> "WHEN " + column + " = " + Sql.text(value) + " THEN " + Sql.text(value))
            .collect(joining(" ", "(CASE ", " ELSE " + unlisted + " END)"));
    return Operation.transform(
        Operation.Reach.WHOLE_INPUT,
        "PIVOT "
            + node.input().sql()
            + "\n  ON "
            + label
            + " IN ("
            + names.stream().map(Sql::text).collect(joining(", "))
            + ")\n  USING "
            + node.get(CELL)
            + (by.isEmpty() ? "" : " GROUP BY " + Sql.names(by)));
  }

  @Override
  public String summary(Draft draft) {
    return draft.text(COLUMN).isEmpty() ? "" : draft.text(CELL) + " per " + draft.text(COLUMN);
  }
}
