package dev.tarn.plugins.standard.quality;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Durations;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Chosen;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Rule;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.time.Duration;
import java.util.List;
import java.util.Set;

/** The {@code fresh} rule. A date counts until its end, in the project's time zone. */
final class Fresh implements RuleKind {
  private static final Set<DataType> TIMES =
      Set.of(
          DataType.Simple.DATE,
          DataType.Simple.TIMESTAMP,
          DataType.Simple.TIMESTAMP_NS,
          DataType.Simple.TIMESTAMPTZ);
  private static final Setting<String> COLUMN =
      Setting.required(
          "fresh", SettingType.COLUMN, "A date or time whose latest value must be recent.");
  private static final Setting<Duration> WITHIN =
      Setting.required("within", SettingType.PERIOD, "How long before the audit it may lie.")
          .like("1d");

  @Override
  public SettingType.Form form() {
    return new SettingType.Form("Freshness", COLUMN, List.of(WITHIN));
  }

  @Override
  public List<Check> checks(Chosen rule, NodeContext node) {
    Column column = Column.find(node.input().columns(), rule.get(COLUMN)).orElseThrow();
    if (!TIMES.contains(column.type())) {
      throw node.mistake(
          rule,
          COLUMN,
          "%s is %s, not a date or a timestamp. Choose another column, or cast it before the write."
              .formatted(column.name(), column.type().label()));
    }
    String latest = "max(" + Sql.name(column.name()) + ")";
    String instant = column.type() == DataType.Simple.DATE ? latest + " + 1" : latest;
    return List.of(
        new Check(
            "latest " + column.name() + " is within " + Durations.spell(rule.get(WITHIN)),
            new Rule.Overall(
                "CAST(%s AS TIMESTAMPTZ) >= now() - to_milliseconds(%s)"
                    .formatted(instant, rule.get(WITHIN).toMillis()),
                "coalesce('the latest is ' || %s, 'there is no value')".formatted(latest))));
  }
}
