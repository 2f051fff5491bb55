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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The {@code route} node. */
public final class Route implements NodeType {
  private static final Setting<Map<String, Fragment>> ROUTES =
      Setting.required(
              "routes",
              new SettingType.MapOf<>(SettingType.TEXT, SettingType.CONDITION),
              "A name and a condition for each output; read one as node.name.")
          .like("amount >= 100");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "route",
          "Route",
          "Sends each row to the first output whose condition it meets. The rest leave by the main"
              + " output.",
          NodeSpec.Category.COMBINE,
          "git-branch",
          NodeSpec.Inputs.ONE,
          List.of(ROUTES));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    Map<String, String> queries = new LinkedHashMap<>();
    String start = "SELECT * FROM " + node.input().sql() + "\n  WHERE CASE";
    StringBuilder earlier = new StringBuilder();
    Set<String> names = new HashSet<>();
    node.get(ROUTES)
        .forEach(
            (name, condition) -> {
              if (!isPortName(name) || !names.add(Sql.fold(name))) {
                throw node.mistake(
                    ROUTES,
                    "\""
                        + name
                        + "\" cannot name an output. Give each a name of its own, of letters,"
                        + " digits, _ and -.");
              }
              if (condition.random()) {
                throw node.mistake(
                    ROUTES,
                    "Each output would draw its own random values, so rows could be lost or"
                        + " doubled. Draw them first, in a derive node.");
              }
              queries.put(
                  name, start + earlier + " WHEN " + condition + " THEN true ELSE false END");
              earlier.append(" WHEN ").append(condition).append(" THEN false");
            });
    queries.put(MAIN, start + earlier + " ELSE true END");
    return new Operation.Transform(queries, Operation.Reach.ROW_BY_ROW, Optional.empty());
  }

  @Override
  public String summary(Draft draft) {
    return String.join(", ", draft.items(ROUTES));
  }

  @Override
  public List<String> outputs(Draft draft) {
    return Stream.concat(Stream.of(MAIN), draft.items(ROUTES).stream().filter(Route::isPortName))
        .toList();
  }

  private static boolean isPortName(String name) {
    return name.matches("[\\p{L}\\p{M}\\p{N}_-]+");
  }
}
