package dev.tarn.plugins.standard.quality;

import dev.tarn.engine.node.Chosen;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Rule;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.math.BigDecimal;
import java.util.List;

/** The {@code row-change} rule. A table that had no rows has nothing to be compared with. */
final class RowChange implements RuleKind {
  private static final String BEFORE = "(SELECT count(*) FROM " + Rule.BEFORE + ")";
  private static final Setting<BigDecimal> MOST =
      Setting.required(
              "row-change",
              new SettingType.Percent(1_000_000),
              "By how many percent the table's number of rows may change.")
          .like("20%");
  private static final Setting<String> DIRECTION =
      Setting.optional(
              "direction", SettingType.choice("both", "up", "down"), "Which way the limit holds.")
          .orElse("both");

  @Override
  public SettingType.Form form() {
    return new SettingType.Form("Change in row count", MOST, List.of(DIRECTION));
  }

  @Override
  public List<Check> checks(Chosen rule, NodeContext node) {
    String percent = rule.get(MOST).toPlainString();
    String growth = "(count(*) - " + BEFORE + ")";
    return List.of(
        switch (rule.get(DIRECTION)) {
          case "up" -> check("grows", growth, percent);
          case "down" -> check("falls", "-" + growth, percent);
          default -> check("changes", "abs" + growth, percent);
        });
  }

  private static Check check(String verb, String change, String percent) {
    return new Check(
        "row count " + verb + " by at most " + percent + "%",
        new Rule.Overall(
            "%1$s = 0 OR %2$s * 100 <= CAST(%1$s AS DECIMAL(18, 0)) * CAST(%3$s AS DECIMAL(20, 12))"
                .formatted(BEFORE, change, percent),
            """
            format('from {:,} to {:,} rows', %1$s, count(*))
              || if(%1$s = 0, '', format(' ({:+.1f}%%)', (count(*) / %1$s - 1) * 100))\
            """
                .formatted(BEFORE)));
  }
}
