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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The {@code derive} node. */
public final class Derive implements NodeType {
  private static final Setting<Map<String, Fragment>> SET =
      Setting.required(
              "set",
              new SettingType.MapOf<>(SettingType.TEXT, SettingType.EXPRESSION),
              "A name and an expression for each column.")
          .like("amount * 100");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "derive",
          "Derive",
          "Adds or replaces columns. Expressions see the input's values, and the new columns listed"
              + " before them.",
          NodeSpec.Category.TRANSFORM,
          "plus-square",
          NodeSpec.Inputs.ONE,
          List.of(SET));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    Clauses.requireDistinct(node, SET, node.get(SET).keySet(), List.of());
    List<String> taken = new ArrayList<>(Column.names(node.input().columns()));
    taken.addAll(node.get(SET).keySet());
    Map<String, Fragment> replaced = new LinkedHashMap<>();
    Map<String, Fragment> added = new LinkedHashMap<>();
    // A replacement cannot see the columns to its right, so one that is listed after a new column
    // is computed under another name and then moved into place.
    Map<String, String> moved = new LinkedHashMap<>();
    node.get(SET)
        .forEach(
            (name, value) -> {
              if (Column.find(node.input().columns(), name).isEmpty()) {
                added.put(name, value);
              } else if (added.isEmpty()) {
                replaced.put(name, value);
              } else {
                taken.add(Clauses.freeName("new " + name, taken));
                added.put(taken.getLast(), value);
                moved.put(name, Sql.name(taken.getLast()));
              }
            });
    List<String> items = new ArrayList<>(List.of(Clauses.replacing(replaced)));
    items.addAll(Clauses.named(added, ""));
    String query = Clauses.select(items, node.input().sql());
    if (!moved.isEmpty()) {
      String rest = "* EXCLUDE (" + String.join(", ", moved.values()) + ")";
      query = Clauses.select(List.of(Clauses.replacing(rest, moved)), "(" + query + ")");
    }
    return Operation.transform(Operation.Reach.ONE_FOR_ONE, query);
  }

  @Override
  public String summary(Draft draft) {
    return String.join(", ", draft.items(SET));
  }
}
