package dev.tarn.plugins.standard.quality;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.node.Chosen;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Rule;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.List;

/** The {@code min-rows} rule. */
final class MinRows implements RuleKind {
  private static final Setting<Long> LEAST =
      Setting.required(
              "min-rows",
              new SettingType.Whole(0, Long.MAX_VALUE),
              "The least number of rows that there must be.")
          .like("1");

  @Override
  public SettingType.Form form() {
    return new SettingType.Form("Least rows", LEAST, List.of());
  }

  @Override
  public List<Check> checks(Chosen rule, NodeContext node) {
    return List.of(
        new Check(
            "at least " + Counts.of(rule.get(LEAST), "row"),
            new Rule.Overall(
                "count(*) >= " + rule.get(LEAST),
                "format('{:,} row{}', count(*), if(count(*) = 1, '', 's'))")));
  }
}
