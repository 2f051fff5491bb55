package dev.tarn.plugins.standard.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.AuditReport.State;
import dev.tarn.engine.table.AuditRound;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.trace.RunState;
import dev.tarn.plugins.standard.ScriptedSource;
import dev.tarn.plugins.standard.TestProject;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublishingTest extends AuditFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          mode: append; 1|5 1|5 2|-6 3|0
          mode: overwrite; 1|5 3|0
          mode: replace-partitions, partition-by: [id]; 1|5 2|-6 3|0
          mode: upsert, key: id; 1|5 2|-6 3|0
          mode: upsert, key: id, properties: {write.merge.mode: copy-on-write, write.update.mode: copy-on-write}; 1|5 2|-6 3|0
          mode: upsert, key: id, properties: {tarn.upsert.deletes: equality}; 1|5 2|-6 3|0
          """)
  void everyModeIsAuditedOnItsOwnRowsAndCanBeMended(String write, String expected) {
    project.sql("CREATE TABLE shop.orders AS FROM (VALUES (1, 5), (2, -6)) AS t(id, amount)");
    TableInfo before = describe();

    AuditReport report = refused(pipeline("(1, 5), (3, -7)", write, NOT_NEGATIVE));

    assertThat(lines(report)).containsExactly("FAILED amount >= 0: 1 of 2 rows fails");
    assertThat(orders()).containsExactly("1|5", "2|-6");
    assertThat(describe())
        .extracting(TableInfo::currentSnapshot, TableInfo::partitioning, TableInfo::properties)
        .containsExactly(before.currentSnapshot(), before.partitioning(), before.properties());
    assertThat(publish(report).state()).isEqualTo(State.FAILED);

    mend(report, "UPDATE STAGED SET amount = 0 WHERE id = 3");

    assertThat(lines(publish(report))).containsExactly("PASSED amount >= 0: 2 rows checked");
    assertThat(orders()).containsExactly(expected.split(" ", -1));
    assertThat(refs()).containsExactly("main");
    assertThat(audits.report(report.branch()).rounds())
        .extracting(AuditRound::passed)
        .containsExactly(false, false, true);
  }

  @Test
  void aRefusedRunWritesNoTableAndNoFile() {
    project.write("out.csv", "old");
    String rest =
        """
        copy: {type: write-table, from: rows, table: shop.copy}
        file: {type: write-file, from: rows, path: out.csv}
        """;

    AuditReport report = refused(pipeline("(1, -5)", "", NOT_NEGATIVE) + rest);

    assertThat(project.sql("SHOW TABLES")).isEmpty();
    assertThat(project.path("out.csv")).hasContent("old");
    assertThat(project.workspace().lastRun("test").orElseThrow().audit()).contains(report);

    audits.discard(report.branch(), new Cancellation());
    assertThat(project.workspace().lake().tables()).isEmpty();
    assertThat(failingRows(report, 0)).containsExactly("1|-5");
    assertThatThrownBy(() -> publish(report)).hasMessageContaining("was discarded");

    published(pipeline("(1, 5)", "", NOT_NEGATIVE) + rest);
    assertThat(project.sql("FROM shop.copy")).containsExactly("1|5");
    assertThat(project.path("out.csv")).hasContent("id,amount\n1,5");
  }

  @Test
  void aFailedFirstRunDoesNotShapeTheTable() {
    refused(query("SELECT 'x' AS id, -1 AS amount, 2 AS extra", "", NOT_NEGATIVE));

    published(pipeline("(1, 5)", "", NOT_NEGATIVE));

    assertThat(project.sql("SELECT *, typeof(id) FROM shop.orders")).containsExactly("1|5|INTEGER");
  }

  @Test
  void newColumnsReachMainOnlyWhenPublished() {
    published(pipeline("(1, 5)", "", NOT_NEGATIVE));
    AuditReport report =
        refused(query("SELECT 2 AS id, -1 AS amount, 'x' AS note", "", NOT_NEGATIVE));
    project.sql("INSERT INTO shop.orders VALUES (3, 7)");
    mend(report, "UPDATE STAGED SET amount = 1, note = 'y' WHERE id = 2");
    assertThat(orders()).containsExactly("1|5", "3|7");

    assertThat(publish(report).state()).isEqualTo(State.PUBLISHED);

    assertThat(orders()).containsExactly("1|5|null", "2|1|y", "3|7|null");
  }

  @Test
  void exactlyTheAuditedSnapshotIsPublished() {
    AuditReport report = refused(pipeline("(1, 5), (2, -6)", "", NOT_NEGATIVE));
    mend(report, "DELETE FROM STAGED WHERE amount < 0");
    assertThat(auditAgain(report).state()).isEqualTo(State.PASSED);
    mend(report, "INSERT INTO STAGED VALUES (3, 7)");

    assertThat(publish(report).remark()).contains("after the audit are not published");

    assertThat(orders()).containsExactly("1|5");
    assertThat(audits.report(report.branch()).state()).isEqualTo(State.STAGED);
    assertThat(lines(publish(report))).containsExactly("PASSED amount >= 0: 1 row checked");
    assertThat(orders()).containsExactly("1|5", "3|7");
    assertThat(refs()).containsExactly("main");
  }

  @Test
  void whatMainGotMeanwhileIsKeptAndAuditedToo() {
    AuditReport report = passedAfterMending("");
    project.sql("INSERT INTO shop.orders VALUES (2, 9)");

    AuditReport clash = publish(report);

    assertThat(clash.state()).isEqualTo(State.FAILED);
    assertThat(failingRows(clash, 1)).containsExactly("2|0", "2|9");
    assertThat(orders()).containsExactly("1|5", "2|9");

    mend(report, "UPDATE STAGED SET id = 3 WHERE id = 2");
    assertThat(publish(report).state()).isEqualTo(State.PUBLISHED);
    assertThat(orders()).containsExactly("1|5", "2|9", "3|0");
  }

  @Test
  void aCommitThatWasRolledBackDoesNotComeBack() {
    project.sql("CREATE TABLE shop.orders AS SELECT 0 AS id, 0 AS amount");
    long first = describe().currentSnapshot().orElseThrow();
    AuditReport report = passedAfterMending("");
    project.sql("CALL rollback_to_snapshot('shop.orders', " + first + ")");

    publish(report);

    assertThat(orders()).containsExactly("0|0", "2|0");
  }

  @Test
  void anOverwriteNeverDiscardsALaterCommit() {
    AuditReport report = passedAfterMending("mode: overwrite");
    project.sql("INSERT INTO shop.orders VALUES (9, 9)");

    assertThatThrownBy(() -> publish(report)).hasMessageContaining("would discard that unseen");

    assertThat(orders()).containsExactly("1|5", "9|9");
  }

  @Test
  void anUpsertIsAppliedAgainUnlessMainChangedItsKeys() {
    AuditReport report = passedAfterMending("mode: upsert, key: id");
    project.sql("INSERT INTO shop.orders VALUES (2, 9), (4, 4)");
    assertThatThrownBy(() -> publish(report)).hasMessageContainingAll("Conflict", "id = 2");
    assertThat(orders()).containsExactly("1|5", "2|9", "4|4");

    project.sql("DELETE FROM shop.orders WHERE id = 2");
    publish(report);

    assertThat(orders()).containsExactly("1|5", "2|0", "4|4");
  }

  @Test
  void aRunWhoseTargetMovesWhileItWritesIsAuditedOnTheNewHead() {
    project.sql("CREATE TABLE shop.orders AS SELECT 1 AS id, 5 AS amount");

    assertThat(runBeside(2, 3).status()).isEqualTo(RunState.Status.DONE);
    assertThat(runBeside(4, 4).status()).isEqualTo(RunState.Status.REFUSED);

    assertThat(orders()).containsExactly("1|5", "2|0", "3|9", "4|9");
  }

  /** Appends one id in an audited run, and another from outside while that reads its source. */
  private RunState runBeside(int own, int other) {
    ScriptedSource source = new ScriptedSource("SELECT " + own + "::BIGINT AS n");
    source.onRead(() -> project.sql("INSERT INTO shop.orders VALUES (" + other + ", 9)"));
    try (TestProject racing = new TestProject(folder, source)) {
      String yaml =
          query("SELECT n::INT AS id, 0 AS amount FROM feed", "", UNIQUE)
              .replace("type: sql,", "type: sql, from: feed,");
      return racing.attempt(yaml + "feed: {type: scripted}", Map.of(), true);
    }
  }

  @Test
  void aBatchIsNeverPublishedTwice() {
    String yaml = pipeline("(1, -5)", "", NOT_NEGATIVE);
    AuditReport first = refused(yaml);
    AuditReport second = refused(yaml);
    mend(first, "UPDATE STAGED SET amount = 5");
    mend(second, "UPDATE STAGED SET amount = 5");
    published(pipeline("(0, 0)", "", NOT_NEGATIVE));
    publish(first);
    project.sql("CALL expire_snapshots('shop.orders', older_than => now())");

    assertThatThrownBy(() -> publish(first)).hasMessageContaining("published already");
    assertThatThrownBy(() -> publish(second)).hasMessageContaining("would double them");
    assertThat(project.run(yaml).audit()).isEmpty();
    assertThat(orders()).containsExactly("0|0", "1|5");
  }

  @Test
  void onABranchMainStaysAsItIs() {
    project.sql(
        "CREATE TABLE shop.orders AS SELECT 1 AS id, 5 AS amount; ALTER TABLE shop.orders CREATE"
            + " BRANCH dev");
    RunRequest request =
        new RunRequest(
            "test", TestProject.document(pipeline("(2, -6)", "", NOT_NEGATIVE)), Map.of(), false);
    AuditReport report =
        project
            .workspace()
            .on("dev")
            .run(request, _ -> {}, new Cancellation())
            .audit()
            .orElseThrow();
    mend(report, "UPDATE STAGED SET amount = 6 WHERE id = 2");

    assertThat(publish(report).describe()).endsWith("Published shop.orders to dev.");

    assertThat(orders()).containsExactly("1|5");
    assertThat(project.sql("FROM shop.orders.branch_dev ORDER BY ALL"))
        .containsExactly("1|5", "2|6");
    assertThat(refs()).containsExactly("dev", "main");
  }

  private AuditReport passedAfterMending(String write) {
    published(pipeline("(1, 5)", "", UNIQUE));
    AuditReport report = refused(pipeline("(2, -6)", write, NOT_NEGATIVE + ", " + UNIQUE));
    mend(report, "UPDATE STAGED SET amount = 0 WHERE id = 2");
    assertThat(auditAgain(report).state()).isEqualTo(State.PASSED);
    return report;
  }

  private TableInfo describe() {
    return project.workspace().lake().view().describe(TableName.parse("shop.orders")).orElseThrow();
  }

  @Test
  void anOverwriteReplacesColumnsAlsoAfterMainWasCompacted() {
    project.sql("CREATE TABLE shop.orders AS SELECT 1 AS id, 5 AS amount, 0 AS gone");
    AuditReport report =
        refused(query("SELECT 'x' AS id, -1 AS amount", "mode: overwrite", NOT_NEGATIVE));
    project.sql("CALL rewrite_data_files('shop.orders', options => map('rewrite-all', 'true'))");
    mend(report, "UPDATE STAGED SET amount = 1");

    assertThat(publish(report).state()).isEqualTo(State.PUBLISHED);

    assertThat(orders()).containsExactly("x|1");
    assertThat(describe().ancestry().getFirst().summary())
        .containsEntry(SnapshotInfo.PIPELINE, "test");
  }

  @Test
  void rowsThatAreAppliedToAMovedMainStillNameTheirRun() {
    AuditReport report = passedAfterMending("mode: upsert, key: id");
    String run = project.workspace().lastRun("test").orElseThrow().run();
    project.sql("INSERT INTO shop.orders VALUES (4, 4)");

    publish(report);

    assertThat(describe().ancestry().getFirst().summary())
        .containsEntry(SnapshotInfo.RUN, run)
        .containsEntry(SnapshotInfo.MERGED_BRANCH, report.branch());
  }
}
