package dev.tarn.app.ide.audit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.app.ide.prompt.PlanPrompt;
import dev.tarn.engine.table.AuditReport;
import org.junit.jupiter.api.Test;

class OpenAuditsTest extends AuditedLake {
  @Test
  void theListFollowsTheLakeAndTheActionsChangeIt() {
    OpenAudits open = AuditActions.open(project);
    assertThat(open.empty().getValue()).isTrue();
    String first = stage("(1, -5)");
    String second = stage("(2, -6)");
    stage("(3, 7)");
    project.refresh();

    assertThat(open.reports().getValue())
        .extracting(AuditReport::branch)
        .containsExactly(second, first, "audit_orders_3");
    assertThat(open.rule().getValue().orElseThrow().title()).isEqualTo("amount >= 0");

    AuditActions.publish(project, second);
    PlanPrompt refused = dialog();
    refused.confirm();
    assertThat(refused.error().get()).contains("amount >= 0: 1 of 1 row fails");
    AuditActions.open(project, first);
    sqlOn(second, "UPDATE shop.orders SET amount = 6 WHERE id = 2");
    assertThat(confirm()).isEqualTo("All 2 rules passed. Published shop.orders to main.");

    AuditActions.audit(project, first);
    assertThat(confirm()).startsWith("1 of 2 rules failed");
    AuditActions.discard(project, first);
    confirm();

    assertThat(open.shown().getValue().orElseThrow().report().state())
        .isEqualTo(AuditReport.State.DISCARDED);
    assertThat(open.summary().getValue()).isEqualTo("0 staged runs waiting");
    assertThat(sql("FROM shop.orders ORDER BY id")).containsExactly("2|6", "3|7");
    AuditActions.publish(project, first);
    assertThat(fill().work()).isEmpty();
  }
}
