package dev.tarn.plugins.standard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.trace.RunState;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class MaintenanceNodesTest {
  private static final String LOAD =
      """
      rows: {type: read-file, path: data/a.csv}
      save: {type: write-table, from: rows, table: a.t}
      """;
  private static final String TIDY =
      LOAD
          + """
          merge: {type: rewrite-manifests, from: save}
          forget: {type: expire, from: merge, older-than: 0s}
          sweep: {type: remove-orphans, from: forget, older-than: '2100-01-01'}
          """;

  private TestProject project;

  @BeforeEach
  void open(@TempDir Path folder) {
    project = new TestProject(folder);
    project.write("data/a.csv", "id\n1\n");
  }

  @AfterEach
  void close() {
    project.close();
  }

  @Test
  void theyFollowTheCommitInOrderAndTheirPreviewIsTheirPlan() {
    assertThat(preview("forget")).isEqualTo("0|0|0|0|0|a.t has not been written yet.");
    project.sql("CREATE TABLE a.t AS SELECT 8::BIGINT AS id; INSERT INTO a.t VALUES (9)");
    project.write("lake/a/t/data/stray", "12345");
    assertThat(preview("forget")).startsWith("1|1|").contains("Would expire 1 of the 2 snapshots");
    assertThat(preview("sweep")).isEqualTo("0|1|5|0|0|Would delete 1 orphan file (5 B) of a.t.");

    RunState state = project.run(TIDY);

    assertThat(state.notes())
        .satisfiesExactly(
            note -> assertThat(note).startsWith("Rewrote 3 manifests"),
            note -> assertThat(note).startsWith("Expired 3 of the 4 snapshots"),
            note -> assertThat(note).startsWith("Deleted 1 orphan file"));
    assertThat(state.nodes().values())
        .hasSize(5)
        .allMatch(node -> node.status() == RunState.Status.DONE);
    assertThat(project.sql("SELECT operation, summary['tarn.run'] FROM a.t.snapshots"))
        .containsExactly("replace|" + state.run());
    assertThat(project.run(TIDY).notes().getFirst()).contains("already holds these rows");
    assertThat(project.sql("FROM a.t")).containsExactly("8", "9", "1");
  }

  @Test
  void aFailureLeavesTheRunsWritesAndSaysSo() {
    project.sql("CREATE TABLE a.t (id bigint) TBLPROPERTIES ('gc.enabled' = 'false')");

    RunState state = project.attempt(TIDY, Map.of(), false);

    assertThat(state.failure().orElseThrow().node()).contains("forget");
    assertThat(state.failure().orElseThrow().message()).contains("gc.enabled", "took effect");
    assertThat(state.nodes().get("save").status()).isEqualTo(RunState.Status.DONE);
    assertThat(project.sql("FROM a.t")).containsExactly("1");
  }

  @Test
  void onABranchOnlyThatBranchChanges() {
    project.sql(
        "CREATE TABLE a.t AS SELECT 8::BIGINT AS id; INSERT INTO a.t VALUES (9); ALTER TABLE a.t"
            + " CREATE BRANCH dev");

    RunState state =
        project
            .workspace()
            .on("dev")
            .run(
                new RunRequest("main", TestProject.document(TIDY), Map.of(), false),
                _ -> {},
                new Cancellation());

    assertThat(state.status()).isEqualTo(RunState.Status.DONE);
    assertThat(state.nodes().get("forget").status()).isEqualTo(RunState.Status.SKIPPED);
    assertThat(state.notes().getFirst()).contains("of a.t on dev into 1");
    assertThat(project.sql("FROM a.t.manifests")).hasSize(2);
    assertThat(project.sql("FROM a.t.snapshots")).hasSize(4);
  }

  @Test
  void theyFollowAPublishUnlessItsAuditRefuses() {
    String audited =
        LOAD
            + """
            checks: {type: audit, from: save, rules: [{expect: id < 5}]}
            live: {type: publish, from: checks}
            forget: {type: expire, from: live, older-than: 0s}
            """;
    project.sql("CREATE TABLE a.t AS SELECT 0::BIGINT AS id");
    assertThat(project.run(audited).notes())
        .anyMatch(note -> note.startsWith("Expired 1 of the 2"));

    project.sql("INSERT INTO a.t VALUES (2)");
    project.write("data/a.csv", "id\n7\n");
    assertThat(project.attempt(audited, Map.of(), false).status())
        .isEqualTo(RunState.Status.REFUSED);
    assertThat(project.sql("FROM a.t.snapshots")).hasSize(3);
  }

  @Test
  void aPipelineMayDoNothingElse() {
    project.sql(
        "CREATE TABLE a.t AS SELECT 1 AS id; INSERT INTO a.t VALUES (2); INSERT INTO a.t VALUES"
            + " (3)");
    project.run("old: {type: expire, table: a.t, older-than: 0ms, retain-last: 2}");
    assertThat(project.sql("FROM a.t.snapshots")).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          x: {type: expire}                                ! Name a table
          x: {type: expire, from: rows}                    ! Name a table
          x: {type: expire, table: a.none}                 ! no table a.none
          x: {type: expire, from: save, older-than: week}  ! neither an age
          x: {type: limit, from: sweep, rows: 1}           ! only other maintenance can follow
          """)
  void mistakesAreFoundBeforeTheRun(String node, String message) {
    assertThat(project.plan(TIDY + node).problems())
        .singleElement()
        .satisfies(problem -> assertThat(problem.message()).contains(message));
  }

  private String preview(String node) {
    return TestProject.lines(project.preview(TIDY, node)).getFirst();
  }
}
