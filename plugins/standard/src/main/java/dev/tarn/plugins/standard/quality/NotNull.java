package dev.tarn.plugins.standard.quality;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Chosen;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Rule;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.List;

/** The {@code not-null} rule, which reports each column on its own. */
final class NotNull implements RuleKind {
  private static final Setting<List<String>> COLUMNS =
      Setting.required("not-null", SettingType.COLUMNS, "Columns that must have a value.");

  @Override
  public SettingType.Form form() {
    return new SettingType.Form("Not null", COLUMNS, List.of());
  }

  @Override
  public List<Check> checks(Chosen rule, NodeContext node) {
    return rule.get(COLUMNS).stream()
        .map(
            column ->
                new Check(
                    column + " is not null", new Rule.EveryRow(Sql.name(column) + " IS NOT NULL")))
        .toList();
  }
}
