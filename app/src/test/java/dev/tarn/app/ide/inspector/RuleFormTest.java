package dev.tarn.app.ide.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.testing.ShopWindowTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class RuleFormTest extends ShopWindowTest {
  private static final String PIPELINE =
      """
      tarn: 1
      nodes:
        rows: {type: sql, query: "SELECT 1 AS id, 5 AS amount"}
        stage: {type: write-table, from: rows, table: shop.checked}
        live: {type: publish, from: checks}
        checks:
          type: audit
          from: stage
          rules:
            - unique: [id] # the key
      """;

  @Test
  void aRuleIsChosenFilledInAndMadeToWarn() {
    show(PIPELINE, 300, 800, Inspector::new);
    select("checks");
    assertThat(ask(() -> lookup("#setting-rules-0-open").queryButton().getText())).isEqualTo("id");

    clickOn("#setting-rules-add");
    await("the kinds", () -> lookup("Condition").tryQuery().isPresent());
    clickOn("Condition").write("amount > 0");
    clickOn("#setting-rules-1-severity-warn");

    assertThat(text()).isEqualTo(PIPELINE + "      - expect: amount > 0\n        severity: warn\n");
  }

  @Test
  void aMistakenRuleOpensAtItsMistake() {
    show(PIPELINE + "      - {expect: amuont > 0, level: warn}\n", 300, 800, Inspector::new);
    select("checks");
    await("the underline", () -> underlined().equals(List.of("amuont")));

    clickOn("Remove level");

    assertThat(text()).endsWith("- expect: amuont > 0\n");
  }
}
