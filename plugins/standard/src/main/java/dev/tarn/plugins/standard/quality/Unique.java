package dev.tarn.plugins.standard.quality;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Chosen;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Rule;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.List;

/** The {@code unique} rule. As in SQL, a key with a NULL equals no other. */
final class Unique implements RuleKind {
  private static final Setting<List<String>> COLUMNS =
      Setting.required(
          "unique", SettingType.COLUMNS, "Columns whose values, together, no two rows may share.");

  @Override
  public SettingType.Form form() {
    return new SettingType.Form("Unique", COLUMNS, List.of());
  }

  @Override
  public List<Check> checks(Chosen rule, NodeContext node) {
    List<String> columns = rule.get(COLUMNS);
    // With no key repeated, the join's small side is empty and the table is read only once.
    String repeated =
        """
        SELECT * FROM %1$s SEMI JOIN (SELECT %2$s FROM %1$s GROUP BY %2$s HAVING count(*) > 1)
        AS "tarn:repeated" USING (%2$s) ORDER BY %2$s\
        """
            .formatted(node.input().sql(), Sql.names(columns));
    return List.of(
        new Check(
            String.join(", ", columns)
                + (columns.size() == 1 ? " is" : " are together")
                + " unique",
            new Rule.NoRows(repeated)));
  }
}
