package dev.tarn.plugins.standard.quality;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Chosen;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Rule;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.List;

/** The {@code pattern} rule. */
final class Pattern implements RuleKind {
  private static final Setting<String> COLUMN =
      Setting.required(
          "pattern",
          SettingType.COLUMN,
          "A column whose text must have a certain form, or be NULL.");
  private static final Setting<String> MATCHES =
      Setting.required(
              "matches", SettingType.TEXT, "A regular expression that the whole value must match.")
          .like("[A-Z]{2}");

  @Override
  public SettingType.Form form() {
    return new SettingType.Form("Pattern", COLUMN, List.of(MATCHES));
  }

  @Override
  public List<Check> checks(Chosen rule, NodeContext node) {
    String pattern = Sql.text(rule.get(MATCHES));
    try {
      node.session().execute("SELECT regexp_full_match('', " + pattern + ")");
    } catch (QueryException e) {
      throw node.mistake(
          rule,
          MATCHES,
          "This is not a regular expression in RE2's syntax. Put \\ before a sign that stands for"
              + " itself. "
              + e.summary());
    }
    return List.of(
        new Check(
            rule.get(COLUMN) + " matches " + rule.get(MATCHES),
            new Rule.EveryRow(
                "%s IS NULL OR regexp_full_match(CAST(%<s AS VARCHAR), %s)"
                    .formatted(Sql.name(rule.get(COLUMN)), pattern))));
  }
}
