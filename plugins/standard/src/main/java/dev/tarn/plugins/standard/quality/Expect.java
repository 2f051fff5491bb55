package dev.tarn.plugins.standard.quality;

import dev.tarn.engine.node.Chosen;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Rule;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.List;

/** The {@code expect} rule. */
final class Expect implements RuleKind {
  private static final Setting<Fragment> CONDITION =
      Setting.required(
              "expect", SettingType.CONDITION, "A condition that every row must meet. NULL fails.")
          .like("amount >= 0");

  @Override
  public SettingType.Form form() {
    return new SettingType.Form("Condition", CONDITION, List.of());
  }

  @Override
  public List<Check> checks(Chosen rule, NodeContext node) {
    return List.of(new Check(rule.typed(), new Rule.EveryRow(rule.get(CONDITION).sql())));
  }
}
