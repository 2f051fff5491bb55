package dev.tarn.plugins.standard.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.run.StreamControl;
import dev.tarn.plugins.standard.Streaming;
import dev.tarn.plugins.standard.TestProject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FollowTest {
  private static final String LOG =
      """
      source: {type: read-table, table: s.t, follow: true%s}
      changes: {type: changelog, from: source}
      out: {type: write-table, from: changes, table: s.log}
      """;
  private static final String COPY =
      """
      source: {type: read-table, table: s.t, follow: true, append-only: true%s}
      out: {type: write-table, from: source, table: s.copy}
      """;
  private static final String MIRROR =
      """
      source: {type: read-table, table: s.t, follow: true%s}
      out: {type: write-table, from: source, table: s.mirror, mode: upsert%s}
      """;
  private static final String COMPACT =
      "CALL rewrite_data_files('s.t', options => map('rewrite-all', 'true'))";
  private static final String EXPIRE =
      "CALL expire_snapshots('s.t', older_than => TIMESTAMP '2999-01-01', retain_last => 1)";

  @AutoClose TestProject project;
  Streaming streams;

  @BeforeEach
  void open(@TempDir Path folder) {
    project = new TestProject(folder);
    streams = new Streaming(project.workspace());
    project.sql("CREATE TABLE s.t AS SELECT range AS id, range * 10 AS v FROM range(3)");
  }

  private String head() {
    return project.sql("SELECT snapshot_id FROM s.t.refs WHERE name = 'main'").getFirst();
  }

  private List<String> log() {
    return project.sql("SELECT if(_undo, '-', '+') || id || ':' || v FROM s.log");
  }

  @ParameterizedTest
  @CsvSource({"1, 2, merge-on-read", "2, 3, merge-on-read", "3, 2, copy-on-write"})
  void whateverHappensToATableItsMirrorFollows(int seed, int format, String mode) {
    Random random = new Random(seed);
    project.sql(
        "ALTER TABLE s.t SET TBLPROPERTIES ('format-version' = '%d', 'write.delete.mode' = '%s', 'write.update.mode' = '%2$s')"
            .formatted(format, mode));
    List<String> heads = new ArrayList<>(List.of(head()));
    for (int round = 1; round <= 12; round++) {
      int some = random.nextInt(3);
      project.sql(
          switch (random.nextInt(7)) {
            case 0 -> "UPDATE s.t SET v = v + 1 WHERE id % 3 = " + some;
            case 1 -> "DELETE FROM s.t WHERE id % 4 = " + some;
            case 2 -> COMPACT;
            case 3 ->
                "CALL set_current_snapshot('s.t', %s)"
                    .formatted(heads.get(random.nextInt(heads.size())));
            default ->
                "INSERT INTO s.t SELECT %d + range, range FROM range(%d)"
                    .formatted(round * 10, 1 + 2 * some);
          });
      heads.add(head());
      if (round % 4 == 0) {
        int most = 2 + random.nextInt(5);
        streams.run(
            "m",
            MIRROR.formatted(", key: [id]", ""),
            most,
            step -> assertThat(Streaming.rows(step, "source")).isLessThanOrEqualTo(most));
        assertThat(project.sql("FROM s.mirror ORDER BY id"))
            .isEqualTo(project.sql("FROM s.t ORDER BY id"));
      }
    }
  }

  @Test
  void eachCommitGivesItsWithdrawalsAndThenItsRowsAndACompactionNone() {
    streams.run("l", LOG.formatted(""));
    project.sql(
        "UPDATE s.t SET v = 11 WHERE id = 1; " + COMPACT + "; DELETE FROM s.t WHERE id = 1");
    streams.run("l", LOG.formatted(""), 1, _ -> {});
    assertThat(log()).containsExactly("+0:0", "+1:10", "+2:20", "-1:10", "+1:11", "-1:11");
  }

  @Test
  void noCheckpointShowsHalfOfACommit() {
    String yaml =
        "tarn: 1\ncheckpoint: step\nnodes:\n" + MIRROR.formatted("", ", key: [v]").indent(2);
    streams.run("m", yaml);
    project.sql("UPDATE s.t SET v = 20 - v");
    StreamControl control = new StreamControl();
    streams.attempt("m", yaml, Streaming.options(false, 1, control, _ -> control.stop()));
    assertThat(project.sql("FROM s.mirror ORDER BY id")).containsExactly("0|20", "1|10", "2|0");
    assertThat(project.sql("SELECT count(*) FROM s.mirror.snapshots")).containsExactly("2");
  }

  @Test
  void aRunThatStopsWithinTheFirstSnapshotGoesOnThere() {
    project.sql("INSERT INTO s.t VALUES (3, 30), (4, 40), (5, 50); DELETE FROM s.t WHERE id = 3");
    StreamControl control = new StreamControl();
    streams.attempt(
        "c", COPY.formatted(""), Streaming.options(false, 2, control, _ -> control.stop()));
    assertThat(project.sql("FROM s.copy")).hasSize(2);
    project.sql(COMPACT + "; INSERT INTO s.t VALUES (6, 60); INSERT INTO s.t VALUES (7, 70)");
    streams.run("c", COPY.formatted(""), 2, _ -> {});
    assertThat(project.sql("SELECT id FROM s.copy ORDER BY id"))
        .containsExactly("0", "1", "2", "4", "5", "6", "7");
  }

  @Test
  void aBrokenPromiseOfAppendsStopsTheStreamUntilItIsRolledBack() {
    streams.run("c", COPY.formatted(""));
    String before = head();
    project.sql("DELETE FROM s.t WHERE id < 2");
    assertThat(streams.failure("c", COPY.formatted(""))).contains("append-only", "deletes 2 rows");
    project.sql(
        "CALL rollback_to_snapshot('s.t', %s); INSERT INTO s.t VALUES (3, 30)".formatted(before));
    streams.run("c", COPY.formatted(""));
    assertThat(project.sql("FROM s.copy")).hasSize(4);
  }

  @Test
  void itStartsAtAVersionWithOrWithoutItsRows() {
    String first = head();
    project.sql("INSERT INTO s.t VALUES (3, 30)");
    streams.run("c", COPY.formatted(", skip-existing: true, version: '" + first + "'"));
    assertThat(project.sql("FROM s.copy")).containsExactly("3|30");
    project.sql("DELETE FROM s.t WHERE id = 0");
    streams.run("l", LOG.formatted(", version: '" + first + "'"));
    assertThat(log()).containsExactlyInAnyOrder("+0:0", "+1:10", "+2:20", "+3:30", "-0:0");
    assertThat(streams.failure("b", LOG.formatted(", version: main").replace("s.log", "s.b")))
        .contains("--branch main");
  }

  @Test
  void anExpiredPositionIsRefusedOnlyIfTheWayFromItIsLost() {
    streams.run("l", LOG.formatted(""));
    project.sql("INSERT INTO s.t VALUES (3, 30); " + EXPIRE);
    streams.run("l", LOG.formatted(""));
    assertThat(log()).hasSize(4);
    project.sql("DELETE FROM s.t WHERE id = 0; " + EXPIRE);
    assertThat(streams.failure("l", LOG.formatted(""))).contains("has expired", "--reset");
  }

  @Test
  void aTableThatWasMadeAnewIsRefused() {
    streams.run("l", LOG.formatted(""));
    project.sql("DROP TABLE s.t; CREATE TABLE s.t AS SELECT 1::BIGINT AS id, 1::BIGINT AS v");
    assertThat(streams.failure("l", LOG.formatted(""))).contains("dropped", "--reset");
  }

  @Test
  void aColumnMayComeWhileItRunsButNotGo() {
    String yaml = MIRROR.formatted("", ", key: [id]");
    boolean[] isAltered = {false};
    streams.follow(
        "m",
        yaml,
        step -> {
          if (!isAltered[0]) {
            isAltered[0] = true;
            project.sql("ALTER TABLE s.t ADD COLUMN w int; UPDATE s.t SET w = 7 WHERE id = 2");
            return false;
          }
          return true;
        });
    streams.run("m", yaml);
    assertThat(project.sql("FROM s.mirror ORDER BY id"))
        .containsExactly("0|0|null", "1|10|null", "2|20|7");
    project.sql("ALTER TABLE s.t RENAME COLUMN v TO u");
    assertThat(streams.failure("m", yaml)).contains("column v", "--reset");
  }

  @Test
  void theTablesKeyIsTheStreamsAndIsChecked() {
    streams.run("l", LOG.formatted(""));
    project.sql(
        "MERGE INTO s.t t USING (SELECT 1 AS id) n ON t.id = n.id WHEN MATCHED THEN UPDATE SET v ="
            + " 5");
    streams.run("m", MIRROR.formatted("", ""));
    assertThat(project.sql("SELECT v FROM s.mirror ORDER BY id")).containsExactly("0", "5", "20");
    project.sql("INSERT INTO s.t VALUES (2, 21)");
    assertThat(streams.failure("m", MIRROR.formatted("", "")))
        .contains("more than one row with id = (2");
    // This one began before the table had a key.
    streams.run("l", LOG.formatted(""));
    assertThat(log()).hasSize(6);
    assertThat(streams.failure("m", MIRROR.formatted("", ""))).contains("more than one row");
  }

  @Test
  void eventTimeMovesTheWatermarkAndARowWithoutOneIsRejected() {
    project.sql(
        "CREATE OR REPLACE TABLE s.t AS SELECT id, make_timestamp(id * 1000000) AS ts FROM (VALUES"
            + " (1), (9), (NULL), (4)) v(id)");
    String yaml = COPY.formatted(", event-time: ts, delay: 2s");
    assertThat(streams.failure("c", yaml)).contains("no event time in ts", "rejects");
    List<Long> marks = new ArrayList<>();
    streams.run(
        "c",
        yaml + "bad: {type: write-table, from: source.rejects, table: s.bad}",
        Streaming.ALL,
        step -> marks.add(step.flow(PortRef.main("source")).watermarks().end()));
    assertThat(marks).containsExactly(7_000_000L);
    assertThat(project.sql("SELECT (SELECT count(*) FROM s.copy), count(*) FROM s.bad"))
        .containsExactly("3|1");
  }

  @Test
  void onABranchItFollowsTheBranchAndLeavesMainsPositionAlone() {
    streams.run("c", COPY.formatted(""));
    project.sql(
        "ALTER TABLE s.t CREATE BRANCH dev; INSERT INTO s.t.branch_dev VALUES (8, 80); INSERT INTO"
            + " s.t VALUES (9, 90)");
    new Streaming(project.workspace().on("dev")).run("c", COPY.formatted(""));
    streams.run("c", COPY.formatted(""));
    assertThat(project.sql("SELECT id FROM s.copy.branch_dev ORDER BY id"))
        .containsExactly("0", "1", "2", "8");
    assertThat(project.sql("SELECT id FROM s.copy ORDER BY id"))
        .containsExactly("0", "1", "2", "9");
  }
}
