package dev.tarn.plugins.standard.quality;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Chosen;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Rule;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.List;

/** The {@code accepted} rule. */
final class Accepted implements RuleKind {
  private static final int MOST_IN_TITLE = 6;
  private static final Setting<String> COLUMN =
      Setting.required(
          "accepted", SettingType.COLUMN, "A column that may hold only certain values, or NULL.");
  private static final Setting<List<String>> VALUES =
      Setting.required(
              "values", new SettingType.ListOf<>(SettingType.TEXT), "The values that it may hold.")
          .like("paid");

  @Override
  public SettingType.Form form() {
    return new SettingType.Form("Accepted values", COLUMN, List.of(VALUES));
  }

  @Override
  public List<Check> checks(Chosen rule, NodeContext node) {
    Column column = Column.find(node.input().columns(), rule.get(COLUMN)).orElseThrow();
    List<String> values = rule.get(VALUES);
    String list = values.stream().map(Sql::text).collect(joining(", ", "unnest([", "]) AS t(v)"));
    String cast = "TRY_CAST(v AS " + column.type().sql() + ")";
    // A cast rounds, and 1.5 must not let a 2 through.
    String rounded =
        column.type().isInteger() || column.type() instanceof DataType.Decimal
            ? " OR abs(TRY_CAST(v AS DOUBLE) - %s) > abs(%<s) * 1e-14".formatted(cast)
            : "";
    List<String> misfits =
        node.session()
            .list(
                "SELECT v FROM %s WHERE %s IS NULL%s".formatted(list, cast, rounded),
                row -> row.getString(1));
    if (!misfits.isEmpty()) {
      throw node.mistake(
          rule,
          VALUES,
          "%s is %s, so it can never be \"%s\". Correct or remove that value."
              .formatted(column.name(), column.type().label(), misfits.getFirst()));
    }
    return List.of(
        new Check(
            column.name()
                + " is one of "
                + (values.size() > MOST_IN_TITLE
                    ? Counts.of(values.size(), "value")
                    : String.join(", ", values)),
            new Rule.EveryRow(
                "%s IS NULL OR %<s IN (SELECT %s FROM %s)"
                    .formatted(Sql.name(column.name()), cast, list))));
  }
}
