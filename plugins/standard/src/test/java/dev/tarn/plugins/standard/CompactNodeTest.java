package dev.tarn.plugins.standard;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class CompactNodeTest {
  private static final String LOAD =
      """
      rows: {type: read-file, path: data/a.csv}
      save: {type: write-table, from: rows, table: a.t}
      """;

  private TestProject project;

  @BeforeEach
  void open(@TempDir Path folder) {
    project = new TestProject(folder);
    project.write("data/a.csv", "id,g\n1,x\n1,y\n");
    project.sql(
        "CREATE TABLE a.t PARTITIONED BY (g) AS FROM (VALUES (2::BIGINT, 'x'), (3, 'x'), (2, 'y'))"
            + " AS v(id, g)");
  }

  @AfterEach
  void close() {
    project.close();
  }

  @Test
  void itCompactsWhatTheRunWroteWhichIsNotAppendedAgain() {
    String pipeline =
        LOAD
            + "pack: {type: compact, from: save, sort-order: id DESC, where: g = 'x',"
            + " min-input-files: 2}";
    assertThat(project.run(pipeline).notes())
        .singleElement()
        .asString()
        .contains("Rewrote 2 data files", "sorted by id DESC");
    assertThat(project.run(pipeline).notes().getFirst()).contains("already holds these rows");
    assertThat(project.sql("SELECT id FROM a.t WHERE g = 'x'")).containsExactly("3", "2", "1");
    assertThat(project.sql("FROM a.t.files")).hasSize(3);
  }

  @Test
  void itWorksAloneOnABranchAndItsPreviewIsItsPlan() {
    project.sql("ALTER TABLE a.t CREATE BRANCH dev; DELETE FROM a.t.branch_dev WHERE id = 3");
    String pipeline =
        "pack: {type: compact, table: a.t, branch: dev, options: {delete-ratio-threshold: 0.5}}";
    assertThat(TestProject.lines(project.preview(pipeline, "pack")).getFirst())
        .contains("Would rewrite 1 data file", "on dev", "1 delete file");
    project.run(pipeline);
    assertThat(
            project.sql(
                "SELECT name, operation FROM a.t.refs JOIN a.t.snapshots USING (snapshot_id) ORDER"
                    + " BY name"))
        .containsExactly("dev|replace", "main|append");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      textBlock =
          """
          sort-order: id UP                   ! Cannot read the order
          strategy: binpack, sort-order: id   ! leave out the order
          where: g = $nope                    ! no parameter $nope
          where: nope = 1                     ! nope
          sort-order: nope                    ! nope
          options: {rewrite_all: true}        ! rewrite-all
          target-file-size-bytes: 0           ! 1
          """)
  void mistakesAreFoundBeforeTheRun(String settings, String message) {
    assertThat(
            project.plan(LOAD + "pack: {type: compact, from: save, " + settings + "}").problems())
        .singleElement()
        .satisfies(problem -> assertThat(problem.message()).contains(message));
  }
}
