package dev.tarn.plugins.standard.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.AuditReport.State;
import dev.tarn.engine.trace.RunState;
import dev.tarn.plugins.standard.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportsTest extends AuditFixture {
  private static final String BAD = pipeline("(1, 5), (2, -6)", "", NOT_NEGATIVE);

  @Test
  void sqlListsMendsAuditsAndPublishes() {
    AuditReport report = refused(BAD);
    assertThat(project.sql("CALL audit_reports()"))
        .singleElement()
        .asString()
        .startsWith("audit_test_1|failed|")
        .endsWith("|test|main|shop.orders|The rule failed");
    String file = "lake/audit.reports/audit_test_1/round-1-rule-1.parquet";
    assertThat(project.sql("CALL audit_reports('audit_test_1')"))
        .containsExactly("1|shop.orders|checks|amount >= 0|failed|1|1 of 2 rows fails|" + file);
    assertThatThrownBy(() -> project.sql("CALL publish_staged('audit_test_1')"))
        .isInstanceOfSatisfying(
            TarnException.class, e -> assertThat(e.kind()).isEqualTo(TarnException.Kind.REFUSED))
        .hasMessageContaining("amount >= 0: 1 of 2 rows fails");
    assertThatThrownBy(() -> project.sql("BEGIN; CALL discard_staged('audit_test_1'); ROLLBACK"))
        .hasMessageContaining("outside BEGIN");

    mend(report, "DELETE FROM STAGED WHERE id IN (SELECT id FROM '" + file + "')");

    assertThat(project.sql("CALL audit_staged('audit_test_1')"))
        .singleElement()
        .asString()
        .contains("|passed|");
    project.sql("CALL publish_staged('audit_test_1')");
    assertThat(orders()).containsExactly("1|5");
  }

  @Test
  void aRunKeepsItsRulesAndParametersUntilAskedToTakeNewOnes() {
    String yaml =
        "tarn: 1\nparams: {least: -9}\nnodes:\n" + BAD.replace(">= 0", ">= $least").indent(2);
    AuditReport report = project.attempt(yaml, Map.of("least", "0"), false).audit().orElseThrow();
    project.write("pipelines/test.yaml", yaml.replace(">= $least", ">= $least - 6"));

    assertThat(auditAgain(report).state()).isEqualTo(State.FAILED);
    assertThat(audits.audit(report.branch(), true, new Cancellation()).state())
        .isEqualTo(State.PASSED);
    assertThat(lines(publish(report)))
        .containsExactly("PASSED amount >= $least - 6: 2 rows checked");
  }

  @Test
  void storedRulesAreGuardedLikeThoseInAPipeline() throws IOException {
    AuditReport report = refused(BAD);
    Path rules = project.path("lake/audit.reports/audit_test_1/rules.json");
    Files.writeString(
        rules, Files.readString(rules).replace("amount >= 0", "id IN (FROM 'data/a.csv')"));

    assertThatThrownBy(() -> publish(report)).hasMessageContaining("add a read-file node");
  }

  @Test
  void aReportFollowsWhatBecameOfItsBranch() {
    published(pipeline("(0, 0)", "", NOT_NEGATIVE));
    AuditReport dropped = refused(BAD);
    AuditReport forced = refused(BAD);
    project.sql(
        """
        ALTER TABLE shop.orders DROP BRANCH audit_test_2;
        CALL fast_forward('shop.orders', 'main', 'audit_test_3');
        ALTER TABLE shop.orders DROP BRANCH audit_test_3
        """);

    assertThat(audits.report(dropped.branch()).state()).isEqualTo(State.DISCARDED);
    assertThat(audits.report(forced.branch()).state()).isEqualTo(State.PUBLISHED);
  }

  @Test
  void aDamagedReportIsNamedAndCanBeDiscarded() {
    AuditReport report = refused(BAD);
    project.write("lake/audit.reports/audit_test_1/report.json", "{\"branch\": 1}");

    assertThatThrownBy(() -> publish(report)).hasMessageContaining("report.json is damaged");
    assertThat(audits.reports()).isEmpty();
    audits.discard(report.branch(), new Cancellation());
    assertThat(project.workspace().lake().tables()).isEmpty();
    assertThatThrownBy(() -> audits.report("../..")).hasMessageContaining("There is no staged run");
  }

  @Test
  void closedReportsDoNotPileUpAndWaitingOnesStay() throws IOException {
    refused(BAD);
    published(pipeline("(0, 0)", "", NOT_NEGATIVE));
    Path closed = project.path("lake/audit.reports/audit_test_2/report.json");
    for (int number = 3; number < 40; number++) {
      String branch = "audit_test_" + number;
      project.write(
          "lake/audit.reports/" + branch + "/report.json",
          Files.readString(closed).replace("audit_test_2", branch));
    }

    published(pipeline("(7, 0)", "", NOT_NEGATIVE));

    assertThat(audits.reports())
        .extracting(AuditReport::branch)
        .hasSize(21)
        .contains("audit_test_1", "audit_test_21", "audit_test_40");
    assertThat(closed.getParent()).doesNotExist();
  }

  @Test
  void aRunCancelledInItsAuditLeavesNoBranch() {
    project.sql("CREATE TABLE shop.orders AS SELECT 0 AS id, 0 AS amount");
    Cancellation cancellation = new Cancellation();
    String endless =
        pipeline("(1, 5)", "", "{no-rows: FROM range(99999999999999) AS t(n) WHERE hash(n) = 1}");

    RunState state =
        project
            .workspace()
            .run(
                new RunRequest("test", TestProject.document(endless), Map.of(), false),
                now -> now.audit().ifPresent(_ -> cancellation.cancel()),
                cancellation);

    assertThat(state.status()).isEqualTo(RunState.Status.CANCELLED);
    assertThat(refs()).containsExactly("main");
    assertThat(orders()).containsExactly("0|0");
  }
}
