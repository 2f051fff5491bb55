package dev.tarn.plugins.standard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.trace.RunState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An append is not repeated by accident, and is never skipped when something is new. */
final class RunningTwiceTest {
  private static final String LOAD =
      """
      rows: {type: read-file, path: data/a.csv}
      kept: {type: filter, from: rows, where: rows.id > 0}
      out: {type: write-table, from: kept, table: a.t}
      """;

  private static final String EXPIRE = "CALL expire_snapshots('a.t', now())";

  private TestProject project;
  private String afterEach = "";

  @BeforeEach
  void load(@TempDir Path folder) {
    project = new TestProject(folder);
    project.write("data/a.csv", "id\n1\n2\n");
    project.run(LOAD);
  }

  @AfterEach
  void close() {
    project.close();
  }

  private int rows(String table) {
    return project.sql("FROM " + table).size();
  }

  @Test
  void theSameContentIsSkippedAndSaidSo() {
    project.write("data/a.csv", "id\n1\n2\n");
    RunState state = project.run(LOAD);
    assertThat(state.notes()).singleElement().asString().contains("a.t already holds these rows");
    assertThat(state.nodes().get("out").status()).isEqualTo(RunState.Status.SKIPPED);
    assertThat(project.sql("SELECT count(*) FROM a.t.snapshots")).containsExactly("1");
  }

  @ParameterizedTest
  @CsvSource({
    "merge-on-read, false",
    "copy-on-write, false",
    "merge-on-read, true",
    "copy-on-write, true"
  })
  void rowsThatAreStillThereAreNotDoubledAndThoseThatAreGoneComeBack(String mode, boolean expires) {
    afterEach = expires ? ";" + EXPIRE : "";
    project.sql(
        "ALTER TABLE a.t SET TBLPROPERTIES ('write.delete.mode' = '%1$s', 'write.update.mode' = '%1$s')"
            .formatted(mode));
    assertThat(appendsAfter("INSERT INTO a.t VALUES (100), (200); DELETE FROM a.t WHERE id = 1"))
        .isFalse();
    assertThat(appendsAfter("UPDATE a.t SET id = 3 WHERE id = 2")).isFalse();
    assertThat(appendsAfter("UPDATE a.t SET id = 101 WHERE id = 100; DELETE FROM a.t WHERE id = 3"))
        .isTrue();
    assertThat(appendsAfter("DELETE FROM a.t WHERE id = 1; DELETE FROM a.t WHERE id = 2")).isTrue();
    assertThat(appendsAfter("INSERT OVERWRITE a.t SELECT DISTINCT * FROM a.t")).isFalse();
    assertThat(appendsAfter("CREATE OR REPLACE TABLE a.t AS FROM a.t ORDER BY id")).isFalse();
    assertThat(appendsAfter("INSERT OVERWRITE a.t VALUES (7)")).isTrue();
    assertThat(appendsAfter("CREATE OR REPLACE TABLE a.t (id bigint)")).isTrue();
    afterEach = "";
    assertThat(appendsAfter("ALTER TABLE a.t RENAME TO a.before")).isTrue();
    assertThat(appendsAfter("DROP TABLE a.t")).isTrue();
  }

  @Test
  void rollbacksAndCherryPicksTakeAppendsWithThem() {
    String snapshot = "SELECT snapshot_id FROM a.t.refs WHERE name = 'main'";
    String first = project.sql(snapshot).getFirst();
    project.write("data/a.csv", "id\n3\n");
    project.run(LOAD);
    String second = project.sql(snapshot).getFirst();
    String rollBack = "CALL rollback_to_snapshot('a.t', %s);";

    assertThat(appendsAfter("DELETE FROM a.t;" + rollBack.formatted(second))).isFalse();
    assertThat(appendsAfter(rollBack.formatted(first))).isTrue();
    assertThat(
            appendsAfter(
                rollBack.formatted(first)
                    + "INSERT INTO a.t VALUES (9); CALL cherrypick_snapshot('a.t', "
                    + second
                    + ")"))
        .isFalse();
    assertThat(appendsAfter(EXPIRE)).isFalse();
    assertThat(project.sql("SHOW TBLPROPERTIES a.t")).noneMatch(row -> row.contains("tarn."));
  }

  private boolean appendsAfter(String statements) {
    project.sql(statements + afterEach);
    return !project.run(LOAD).changes().isEmpty();
  }

  @Test
  void namesSpacingDefaultsAndOtherBranchesAreNoChange() {
    project.run(
        """
        source: {type: read-file, path: data/a.csv}
        positive: {type: filter, from: source, where: "source.ID>0 -- why"}
        save: {type: write-table, from: positive, table: a.t, mode: append}
        extra: {type: write-table, from: source, table: a.extra}
        """);
    assertThat(rows("a.t")).isEqualTo(2);
    assertThat(rows("a.extra")).isEqualTo(2);
  }

  @Test
  void newContentNewLogicOrAgainAppends() {
    project.write("data/a.csv", "id\n1\n3\n");
    project.run(LOAD);
    project.run(LOAD.replace("> 0", "> 1"));
    project.attempt(LOAD, Map.of(), true);
    assertThat(project.sql("FROM a.t")).containsExactly("1", "2", "1", "3", "3", "1", "3");
  }

  @Test
  void yesterdaysFileIsStillKnownButNotOnceOverwritten() {
    project.write("data/a.csv", "id\n3\n");
    project.run(LOAD);
    project.write("data/a.csv", "id\n1\n2\n");
    project.run(LOAD);
    assertThat(rows("a.t")).isEqualTo(3);
    project.run(
        "one: {type: sql, query: SELECT 9 AS id}\n"
            + "out: {type: write-table, from: one, table: a.t, mode: overwrite}");
    project.run(LOAD);
    assertThat(project.sql("FROM a.t")).containsExactly("9", "1", "2");
  }

  @Test
  void aTableRebuiltFromTheSameRowsIsNoNewInput() {
    String onward =
        "in: {type: read-table, table: a.t}\nout: {type: write-table, from: in, table: a.onward}";
    project.run(onward);
    project.run(LOAD.replace("table: a.t", "table: a.t, mode: overwrite"));
    project.run(onward);
    assertThat(rows("a.onward")).isEqualTo(2);
    project.attempt(LOAD, Map.of(), true);
    project.run(onward);
    assertThat(rows("a.onward")).isEqualTo(6);
  }

  @Test
  void aGlobWithOldAndNewFilesStops() throws IOException {
    String glob =
        "rows: {type: read-file, path: data/day-*.csv}\n"
            + "out: {type: write-table, from: rows, table: a.days}";
    project.write("data/day-1.csv", "id\n1\n");
    project.write("data/day-2.csv", "id\n2\n");
    project.run(glob);
    Files.delete(project.path("data/day-1.csv"));
    project.run(glob);
    project.write("data/day-3.csv", "id\n3\n");
    assertThat(project.failure(glob).message()).contains("day-2.csv", "day-3.csv", "watch-files");
    Files.delete(project.path("data/day-2.csv"));
    project.run(glob);
    assertThat(project.sql("FROM a.days")).containsExactly("1", "2", "3");
  }

  @Test
  void aNewFileThatEqualsAnOldOneIsNotPassedOver() {
    String glob =
        "rows: {type: read-file, path: data/day-*.csv}\n"
            + "out: {type: write-table, from: rows, table: a.days}";
    project.write("data/day-1.csv", "sold\n1\n");
    project.run(glob);
    project.write("data/day-2.csv", "sold\n1\n");
    assertThat(project.failure(glob).message()).contains("day-1.csv, but not", "day-2.csv");
  }
}
