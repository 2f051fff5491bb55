package dev.tarn.plugins.standard.quality;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Chosen;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Rule;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.table.TableName;
import java.util.ArrayList;
import java.util.List;

/** The {@code reference} rule. As with a foreign key, a row with a NULL there passes. */
final class Reference implements RuleKind {
  private static final String OTHER = Sql.name("tarn:other");
  private static final Setting<List<String>> COLUMNS =
      Setting.required(
          "reference",
          SettingType.COLUMNS,
          "Columns whose values, unless NULL, must be found in another table.");
  private static final Setting<TableName> TABLE =
      Setting.required("table", SettingType.TABLE, "The other table, as this run leaves it.")
          .like("shop.customers");
  private static final Setting<List<String>> KEY =
      Setting.optional(
              "key",
              new SettingType.ListOf<>(SettingType.TEXT),
              "The other table's columns, if their names differ.")
          .like("id");

  @Override
  public SettingType.Form form() {
    return new SettingType.Form("Reference", COLUMNS, List.of(TABLE, KEY));
  }

  @Override
  public List<Check> checks(Chosen rule, NodeContext node) {
    List<String> own = rule.get(COLUMNS);
    List<String> key = rule.find(KEY).orElse(own);
    if (key.size() != own.size()) {
      throw node.mistake(
          rule,
          KEY,
          "Name %s here, one for each in reference.".formatted(Counts.of(own.size(), "column")));
    }
    Input other = node.table(rule, TABLE);
    List<String> equal = new ArrayList<>();
    List<String> given = new ArrayList<>();
    for (int i = 0; i < own.size(); i++) {
      Column column = Column.find(node.input().columns(), own.get(i)).orElseThrow();
      Column theirs = counterpart(column, key.get(i), other, rule, node);
      String ours = node.input().sql() + "." + Sql.name(column.name());
      equal.add(ours + " = " + OTHER + "." + Sql.name(theirs.name()));
      given.add(ours + " IS NOT NULL");
    }
    return List.of(
        new Check(
            "%s %s in %s (%s)"
                .formatted(
                    String.join(", ", own),
                    own.size() == 1 ? "is" : "are",
                    rule.get(TABLE),
                    String.join(", ", key)),
            new Rule.NoRows(
                "SELECT * FROM %s ANTI JOIN %s AS %s ON %s WHERE %s"
                    .formatted(
                        node.input().sql(),
                        other.sql(),
                        OTHER,
                        String.join(" AND ", equal),
                        String.join(" AND ", given)))));
  }

  private static Column counterpart(
      Column own, String name, Input other, Chosen rule, NodeContext node) {
    Column theirs =
        Column.find(other.columns(), name)
            .orElseThrow(
                () ->
                    node.mistake(
                        rule,
                        KEY,
                        "%s has no column %s.%s%s"
                            .formatted(
                                rule.get(TABLE),
                                name,
                                rule.find(KEY).isEmpty() ? " Name its column in key." : "",
                                Spelling.hint(name, Column.names(other.columns())))));
    if (!own.type().equals(theirs.type()) && !(own.type().isNumber() && theirs.type().isNumber())) {
      throw node.mistake(
          rule,
          COLUMNS,
          "%s is %s, but %s of %s is %s. Give them one type, or compare them in a no-rows rule."
              .formatted(
                  own.name(),
                  own.type().label(),
                  theirs.name(),
                  rule.get(TABLE),
                  theirs.type().label()));
    }
    return theirs;
  }
}
