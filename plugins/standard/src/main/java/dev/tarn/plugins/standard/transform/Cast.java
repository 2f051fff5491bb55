package dev.tarn.plugins.standard.transform;

import dev.tarn.engine.data.DataType;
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

/** The {@code cast} node. */
public final class Cast implements NodeType {
  private static final Setting<Map<String, DataType>> TYPES =
      Setting.required(
              "types",
              new SettingType.MapOf<>(SettingType.COLUMN, SettingType.TYPE),
              "A type for each column.")
          .like("decimal(12,2)");
  private static final Setting<String> INVALID =
      Setting.optional(
              "invalid",
              SettingType.choice("fail", "empty"),
              "Whether a value that cannot be converted stops the run or becomes NULL.")
          .orElse("fail");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "cast",
          "Cast",
          "Changes columns' types. As in SQL, a number is rounded to fit its new type.",
          NodeSpec.Category.TRANSFORM,
          "type",
          NodeSpec.Inputs.ONE,
          List.of(TYPES, INVALID));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    String cast = node.get(INVALID).equals("fail") ? "CAST(" : "TRY_CAST(";
    Map<String, String> casts = new LinkedHashMap<>();
    node.get(TYPES)
        .forEach(
            (name, type) -> casts.put(name, cast + Sql.name(name) + " AS " + type.sql() + ")"));
    return Operation.transform(
        Operation.Reach.ONE_FOR_ONE,
        Clauses.select(List.of(Clauses.replacing(casts)), node.input().sql()));
  }

  @Override
  public String summary(Draft draft) {
    return String.join(", ", draft.items(TYPES));
  }
}
