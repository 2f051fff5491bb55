package dev.tarn.plugins.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.trace.RunState;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Audits and maintenance at a stream's checkpoints. */
final class StreamAuditTest {
  private static final String AUDITED =
      """
      tarn: 1
      checkpoint: step
      nodes:
        src: {type: queued}
        fit: {type: filter, from: src, where: 'true'}
        out: {type: write-table, from: fit, table: a.t}
        copy: {type: write-table, from: src, table: a.copy}
        checks: {type: audit, from: out, rules: [{expect: v > 0}, {unique: k}]}
        live: {type: publish, from: checks}
      """;

  @TempDir Path folder;
  private final QueuedFeed feed = new QueuedFeed(Edge.APPEND_ONLY);

  @Test
  void aRefusedCheckpointMovesNeitherTablesNorOffsets() {
    try (TestProject project = new TestProject(folder, feed.add(1, 1).add(2, 2).add(3, -3))) {
      RunState refused = project.stream(AUDITED, false, false, 1);
      assertThat(refused.status()).as(refused.describe()).isEqualTo(RunState.Status.REFUSED);
      assertThat(refused.describe()).contains("Checkpoint 3 was not made");
      assertThat(refused.remains()).startsWith("What 2 checkpoints wrote to a.t and a.copy stays");
      assertThat(project.sql("SELECT k FROM a.t UNION ALL SELECT k FROM a.copy ORDER BY k"))
          .containsExactly("1", "1", "2", "2");
      String branch = refused.audit().orElseThrow().branch();
      project.sql("UPDATE a.t.branch_" + branch + " SET v = 3 WHERE k = 3");
      assertThatThrownBy(() -> project.workspace().audits().publish(branch, new Cancellation()))
          .hasMessageContaining("run test again");

      feed.add(4, 4);
      project.run(AUDITED.replace("'true'", "v > 0"));

      assertThat(project.sql("SELECT k FROM a.t ORDER BY k")).containsExactly("1", "2", "4");
      assertThat(project.sql("SELECT k FROM a.copy ORDER BY k"))
          .containsExactly("1", "2", "3", "4");
      assertThat(project.sql("SELECT name FROM a.t.refs")).containsExactly("main");
      assertThat(project.workspace().audits().reports())
          .extracting(AuditReport::state)
          .containsExactly(AuditReport.State.PUBLISHED, AuditReport.State.DISCARDED);
    }
  }

  @Test
  void aRefusedFirstCheckpointLeavesNoTableAndForcingItDoublesNothing() {
    try (TestProject project = new TestProject(folder, feed.add(1, -1))) {
      assertThat(project.stream(AUDITED, false, false, 9).status())
          .isEqualTo(RunState.Status.REFUSED);
      assertThat(project.sql("SHOW TABLES")).isEmpty();
      project.run(AUDITED.replace("v > 0", "v < 0"));
      feed.add(2, -2);
      String branch = project.stream(AUDITED, false, false, 9).audit().orElseThrow().branch();
      project.sql("CALL fast_forward('a.t', 'main', '" + branch + "')");

      assertThat(project.failure(AUDITED.replace("v > 0", "v < 0")).message()).contains("--reset");
      assertThat(project.sql("SELECT k FROM a.t ORDER BY k")).containsExactly("1", "2");
    }
  }

  @Test
  void aCherryPickedCheckpointIsNotWrittenAgain() {
    try (TestProject project = new TestProject(folder, feed.add(1, 1).add(2, -2))) {
      AuditReport refused = project.stream(AUDITED, false, false, 1).audit().orElseThrow();
      project.sql("INSERT INTO a.t VALUES (9, 9)");
      project.sql(
          "CALL cherrypick_snapshot('a.t', "
              + refused.table(TableName.parse("a.t")).orElseThrow().snapshot()
              + ")");

      assertThat(project.failure(AUDITED.replace("v > 0", "v <> 0")).message()).contains("--reset");
      assertThat(project.sql("SELECT k FROM a.t ORDER BY k")).containsExactly("1", "2", "9");
    }
  }

  @Test
  void anUpsertThatIsPublishedOverAnotherCommitIsStillKnownByItsCheckpoint() {
    String yaml = AUDITED.replace("table: a.t}", "table: a.t, mode: upsert, key: k}");
    try (TestProject project = new TestProject(folder, feed.add(1, 1))) {
      project.run(yaml);
      feed.add(1, 2);
      feed.atNextSave(() -> project.sql("INSERT INTO a.t VALUES (9, 9)"));
      project.run(yaml);
      feed.add(2, 2);
      project.run(yaml);
      assertThat(project.sql("FROM a.t ORDER BY k")).containsExactly("1|2", "2|2", "9|9");
    }
  }

  @Test
  void maintenanceBetweenCheckpointsKeepsTheTableSmallAndTheStreamKnown() {
    String yaml =
        """
        tarn: 1
        checkpoint: step
        nodes:
          src: {type: queued}
          out: {type: write-table, from: src, table: a.t}
          pack: {type: compact, from: out, every: 1ms, min-input-files: 2}
          tidy: {type: expire, from: pack, every: 1ms, older-than: 0s, retain-last: 1}
        """;
    for (int k = 0; k < 5; k++) {
      feed.add(k, k);
    }
    try (TestProject project = new TestProject(folder, feed)) {
      RunState state = project.stream(yaml, false, false, 1);
      assertThat(state.status()).as(state.describe()).isEqualTo(RunState.Status.DONE);
      assertThat(state.notes()).hasSize(2).allMatch(note -> note.matches("\\w+ ran \\d times.*"));
      assertThat(project.sql("SELECT operation FROM a.t.snapshots")).containsExactly("replace");
      assertThat(project.stream(yaml, false, true, 9).describe()).contains("already holds rows");
      feed.add(5, 5);
      project.run(yaml);
      assertThat(project.sql("SELECT count(*), sum(k) FROM a.t")).containsExactly("6|15");
      assertThat(project.run("pack: {type: compact, table: a.t}").describe())
          .startsWith("Maintenance finished");
    }
  }
}
