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
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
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
  void rulesSeeTheStagedValuesOfColumnsThatMainHasRenamedOrAddedToo() {
    published(pipeline("(0, 0)", "", UNIQUE));
    AuditReport report =
        refused(query("SELECT 2 AS id, -6 AS amount, 'x' AS note", "", NOT_NEGATIVE));
    project.sql(
        "ALTER TABLE shop.orders RENAME COLUMN amount TO total; ALTER TABLE shop.orders ADD COLUMN"
            + " note string");
    assertThatThrownBy(() -> publish(report))
        .hasMessageContainingAll("There is no column amount", "with its new rules");
    project.write(
        "pipelines/test.yaml",
        TestProject.document(pipeline("", "", "{expect: total IS NULL OR total >= 0}")).text());

    assertThat(failingRows(audits.audit(report.branch(), true, new Cancellation()), 0))
        .containsExactly("2|-6|x");
  }

  @Test
  void aMendOfAnotherTableIsPointedOutAndDiscardedWithTheRest() {
    project.sql("CREATE TABLE shop.ids AS SELECT 1 AS id");
    AuditReport report = refused(pipeline("(2, 5)", "", "{reference: id, table: shop.ids}"));
    project
        .workspace()
        .on(report.branch())
        .sql("INSERT INTO shop.ids VALUES (2)", (_, _) -> {}, new Cancellation());

    assertThat(publish(report).explain())
        .contains("The rule failed", "The run did not write shop.ids");

    audits.discard(report.branch(), new Cancellation());
    assertThat(project.sql("SELECT name FROM shop.ids.refs")).containsExactly("main");
  }

  @Test
  void pastTheLimitTheOldestUnmendedRunIsDiscarded() throws IOException {
    mend(refused(BAD), "DELETE FROM STAGED WHERE id = 2");
    long staged = refused(BAD).tables().getFirst().snapshot();
    StringBuilder branches = new StringBuilder("BEGIN;");
    for (String branch : copyReport(2, 101)) {
      branches.append(
          "ALTER TABLE shop.orders CREATE BRANCH %s AS OF VERSION %s;".formatted(branch, staged));
    }
    project.sql(branches + "COMMIT");

    assertThat(project.attempt(BAD, Map.of(), false).notes())
        .singleElement()
        .asString()
        .startsWith("audit_test_2 was discarded");
    assertThat(refs()).hasSize(101).contains("audit_test_1").doesNotContain("audit_test_2");
  }

  /**
   * Gives the runs after one, up to {@code last}, copies of its report, and returns their branches.
   */
  private List<String> copyReport(int first, int last) throws IOException {
    String original = "audit_test_" + first;
    String report =
        Files.readString(project.path("lake/audit.reports/" + original + "/report.json"));
    List<String> branches =
        IntStream.rangeClosed(first + 1, last).mapToObj(n -> "audit_test_" + n).toList();
    branches.forEach(
        branch ->
            project.write(
                "lake/audit.reports/" + branch + "/report.json", report.replace(original, branch)));
    return branches;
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
    assertThat(copyReport(2, 39)).hasSize(37);

    published(pipeline("(7, 0)", "", NOT_NEGATIVE));

    assertThat(audits.reports())
        .extracting(AuditReport::branch)
        .hasSize(21)
        .contains("audit_test_1", "audit_test_21", "audit_test_40");
    assertThat(project.path("lake/audit.reports/audit_test_2")).doesNotExist();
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
