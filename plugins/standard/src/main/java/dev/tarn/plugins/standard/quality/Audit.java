package dev.tarn.plugins.standard.quality;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.node.Chosen;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Rule;
import dev.tarn.engine.node.Setting;
import dev.tarn.engine.node.SettingType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The {@code audit} node. */
public final class Audit implements NodeType {
  private static final List<RuleKind> KINDS =
      List.of(
          new NotNull(),
          new Unique(),
          new Expect(),
          new Accepted(),
          new Pattern(),
          new Reference(),
          new MinRows(),
          new RowChange(),
          new Fresh(),
          new NoRows());

  private static final Setting<String> SEVERITY =
      Setting.optional(
              "severity",
              SettingType.choice("fail", "warn"),
              "Whether breaking the rule keeps the run from being published, or only warns.")
          .orElse("fail");
  private static final Setting<String> SCOPE =
      Setting.optional(
              "scope",
              SettingType.choice("written", "table"),
              "The rows to check: those that the run wrote, or the whole table. Left out, unique"
                  + " sees the table and other rules the written rows.")
          .folded();
  private static final Setting<String> NAME =
      Setting.optional("name", SettingType.TEXT, "What reports call the rule.").folded();
  private static final Setting<List<Chosen>> RULES =
      Setting.required(
          "rules",
          new SettingType.ListOf<>(
              new SettingType.OneOf(
                  "rule",
                  KINDS.stream().map(RuleKind::form).toList(),
                  List.of(SEVERITY, SCOPE, NAME))),
          "What must be true of the table before it is published.");

  private static final NodeSpec SPEC =
      new NodeSpec(
          "audit",
          "Audit",
          "Checks what a write-table wrote, on a staging branch, before anybody sees it. It needs a"
              + " publish after it. Its output is the table as staged.",
          NodeSpec.Category.QUALITY,
          "shield",
          NodeSpec.Inputs.ONE,
          List.of(RULES, SCOPE));

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    List<Rule> rules = new ArrayList<>();
    for (Chosen rule : node.get(RULES)) {
      RuleKind kind =
          KINDS.stream().filter(each -> each.form().equals(rule.form())).findFirst().orElseThrow();
      Rule.Scope scope = scope(kind, rule, node);
      List<RuleKind.Check> checks = kind.checks(rule, node);
      for (RuleKind.Check check : checks) {
        String title =
            rule.find(NAME)
                .map(name -> checks.size() == 1 ? name : name + ": " + check.title())
                .orElse(check.title());
        rules.add(
            new Rule(
                title.strip().replaceAll("\\s+", " "),
                rule.get(SEVERITY).equals("warn"),
                scope,
                check.test()));
      }
    }
    return new Operation.Audit(rules);
  }

  private static Rule.Scope scope(RuleKind kind, Chosen rule, NodeContext node) {
    if (kind instanceof RowChange) {
      if (rule.find(SCOPE).filter("written"::equals).isPresent()) {
        throw node.mistake(
            rule, SCOPE, "row-change compares the whole table, before and after. Remove scope.");
      }
      return Rule.Scope.TABLE;
    }
    return rule.find(SCOPE)
        .or(() -> node.find(SCOPE))
        .map(word -> Rule.Scope.valueOf(word.toUpperCase(Locale.ROOT)))
        .orElse(kind instanceof Unique ? Rule.Scope.TABLE : Rule.Scope.WRITTEN);
  }

  @Override
  public String summary(Draft draft) {
    List<String> kinds = draft.items(RULES);
    return kinds.isEmpty()
        ? ""
        : Counts.of(kinds.size(), "rule")
            + ": "
            + String.join(", ", kinds.stream().distinct().toList());
  }
}
