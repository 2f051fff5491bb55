package dev.tarn.plugins.standard.quality;

import dev.tarn.engine.node.Chosen;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Rule;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.List;

/** The {@code no-rows} rule. */
final class NoRows implements RuleKind {
  private static final Setting<Fragment> QUERY =
      Setting.required(
          "no-rows",
          SettingType.QUERY,
          "A query, over the input and lake tables, that must return nothing.");

  @Override
  public SettingType.Form form() {
    return new SettingType.Form("Query with no rows", QUERY, List.of());
  }

  @Override
  public List<Check> checks(Chosen rule, NodeContext node) {
    return List.of(
        new Check("no rows from " + rule.typed(), new Rule.NoRows(rule.get(QUERY).sql())));
  }
}
