package dev.tarn.plugins.standard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.run.StreamControl;
import dev.tarn.engine.run.StreamOptions;
import dev.tarn.engine.run.StreamWatcher;
import dev.tarn.engine.trace.RunState;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class StreamLoopTest {
  private static final String APPEND =
      "in: {type: queued}\nout: {type: write-table, from: in, table: a.t}\n";

  @TempDir Path folder;
  private final QueuedFeed growing = new QueuedFeed(Edge.APPEND_ONLY);
  private final QueuedFeed changing = new QueuedFeed(Edge.changing(List.of("k")));

  @Test
  void eachRunTakesOnlyNewRowsThroughRowWiseNodes() {
    try (TestProject project = new TestProject(folder, growing.add(1, 10).add(2, 21).add(3, 30))) {
      String yaml =
          """
          in: {type: queued}
          once: {type: sql, query: 'SELECT 9 AS k, 100 AS v'}
          all: {type: union, from: [in, once]}
          even: {type: filter, from: all, where: v % 2 = 0}
          twice: {type: sql, from: even, query: 'SELECT k, unnest([v, -v]) AS v FROM even'}
          thin: {type: select, from: twice, columns: v}
          out: {type: write-table, from: thin, table: a.t}
          """;
      assertThat(project.plan(yaml).kind(PortRef.main("thin"))).contains(EdgeKind.APPEND_ONLY);
      assertThat(TestProject.lines(project.preview(yaml, "even")))
          .containsExactly("1|10", "3|30", "9|100");
      RunState first = project.stream(yaml, false, false, 2);
      assertThat(first.nodes().get("all").rows()).containsEntry("", 4L);
      assertThat(first.nodes().get("out").rows()).containsEntry("", 6L);
      assertThat(project.run(yaml).changes()).isEmpty();
      growing.add(4, 40);
      project.run(yaml);
      assertThat(project.sql("SELECT v FROM a.t WHERE v > 0 ORDER BY v"))
          .containsExactly("10", "30", "40", "100");
      assertThat(project.sql("SELECT count(*) FROM a.t.snapshots")).containsExactly("2");
    }
  }

  @Test
  void tablesAndFilesAreAChangingStreamsPresentValueWhateverTheStepsAndRuns() {
    Random random = new Random(5);
    Map<Integer, Integer> model = new TreeMap<>();
    String yaml =
        """
        in: {type: queued}
        named: {type: rename, from: in, columns: {k: id}}
        rows: {type: write-table, from: named, table: a.t, mode: upsert}
        top: {type: sql, from: in, query: SELECT v FROM in ORDER BY v DESC LIMIT 2}
        best: {type: write-table, from: top, table: a.best, mode: overwrite}
        file: {type: write-file, from: in, path: out.csv}
        """
            .replace("FROM in", "FROM \"in\"");
    try (TestProject project = new TestProject(folder, changing)) {
      for (int run = 0; run < 5; run++) {
        for (int change = 0; change < 8; change++) {
          int key = random.nextInt(6);
          Optional.ofNullable(model.remove(key)).ifPresent(old -> changing.withdraw(key, old));
          if (random.nextInt(4) > 0) {
            model.put(key, random.nextInt(4));
            changing.add(key, model.get(key));
          }
        }
        project.stream(yaml, false, false, 1 + random.nextInt(12));
        List<String> expected =
            model.entrySet().stream().map(row -> row.getKey() + "|" + row.getValue()).toList();
        assertThat(project.sql("FROM a.t ORDER BY id")).isEqualTo(expected);
        assertThat(project.sql("FROM 'out.csv' ORDER BY k")).isEqualTo(expected);
        assertThat(project.sql("FROM a.best ORDER BY v DESC"))
            .isEqualTo(
                model.values().stream()
                    .sorted(Comparator.reverseOrder())
                    .limit(2)
                    .map(String::valueOf)
                    .toList());
      }
    }
  }

  @Test
  void aResetOrARenameNeverDoublesRowsUnasked() {
    try (TestProject project = new TestProject(folder, growing.add(1, 1))) {
      project.run(APPEND);
      assertThat(project.stream(APPEND, false, true, 9).describe())
          .contains("already holds rows", "--again");
      RunRequest renamed = new RunRequest("other", TestProject.document(APPEND), Map.of(), false);
      assertThat(project.workspace().run(renamed, _ -> {}, new Cancellation()).describe())
          .contains("already holds rows");
      project.run(APPEND.replace("in: ", "source: ").replace("from: in", "from: source"));
      project.sql("DELETE FROM a.t");
      assertThat(project.stream(APPEND, false, true, 9).status()).isEqualTo(RunState.Status.DONE);
      assertThat(project.sql("FROM a.t")).containsExactly("1|1");
    }
  }

  @Test
  void aResetIsRefusedAlsoOnceTheStreamsSnapshotsHaveExpired() {
    try (TestProject project = new TestProject(folder, growing.add(1, 1))) {
      project.run(APPEND);
      project.sql(
          "INSERT INTO a.t VALUES (7, 7); CALL expire_snapshots('a.t', older_than => TIMESTAMP"
              + " '2999-01-01')");
      assertThat(project.stream(APPEND, false, true, 9).describe()).contains("already holds rows");
    }
  }

  @Test
  void aCheckpointThatNoLongerFitsIsRefused() {
    String yaml =
        """
        src: {type: queued}
        total: {type: sql, from: src, query: SELECT sum(v) AS s FROM src}
        out: {type: write-table, from: total, table: a.t, mode: overwrite}
        """;
    try (TestProject project = new TestProject(folder, growing.add(1, 5))) {
      project.run(yaml);
      growing.add(2, 6);
      assertThat(project.failure(yaml.replace("sum", "max")).message())
          .contains("no longer fits", "--reset");
      project.run(yaml);
      assertThat(project.sql("FROM a.t")).containsExactly("11");
      project.sql(
          "CALL rollback_to_snapshot('a.t', (SELECT snapshot_id FROM a.t.snapshots WHERE parent_id"
              + " IS NULL))");
      assertThat(project.failure(yaml).message()).contains("a.t is no longer", "--reset");
      project.stream(yaml.replace("sum", "max"), false, true, 9);
      assertThat(project.sql("FROM a.t")).containsExactly("6");
    }
  }

  @Test
  void aBranchGoesOnFromMainsCheckpointAndMainFromThatOfAMergedBranch() {
    try (TestProject project = new TestProject(folder, growing.add(1, 1))) {
      project.run(APPEND);
      project.sql("ALTER TABLE a.t CREATE BRANCH dev");
      growing.add(2, 2);
      RunRequest request = new RunRequest("test", TestProject.document(APPEND), Map.of(), false);
      project.workspace().on("dev").run(request, _ -> {}, new Cancellation());
      assertThat(project.sql("SELECT k FROM a.t.branch_dev ORDER BY k")).containsExactly("1", "2");
      assertThat(project.sql("SELECT k FROM a.t")).containsExactly("1");
      project.sql("CALL fast_forward('a.t', 'main', 'dev')");
      growing.add(3, 3);
      project.run(APPEND);
      assertThat(project.sql("SELECT k FROM a.t ORDER BY k")).containsExactly("1", "2", "3");
    }
  }

  @Test
  void aFollowedStreamCommitsAsItGoesAndACancelledStepIsTakenAgain() {
    try (TestProject project = new TestProject(folder, growing.add(1, 1))) {
      String yaml = "tarn: 1\ncheckpoint: step\nnodes:\n" + APPEND.indent(2);
      Cancellation cancellation = new Cancellation();
      StreamWatcher watcher =
          step -> {
            if (step.number() == 1) {
              growing.add(2, 2);
            } else {
              cancellation.cancel();
            }
          };
      StreamOptions options =
          new StreamOptions(true, false, false, 9, new StreamControl(), watcher);
      RunState state =
          project
              .workspace()
              .run(
                  new RunRequest("test", TestProject.document(yaml), Map.of(), false, options),
                  _ -> {},
                  cancellation);
      assertThat(state.status()).isEqualTo(RunState.Status.CANCELLED);
      assertThat(project.sql("SELECT k FROM a.t")).containsExactly("1");
      project.run(yaml);
      assertThat(project.sql("SELECT k FROM a.t ORDER BY k")).containsExactly("1", "2");
    }
  }

  @Test
  void aRunningStreamStopsIfItsTableIsRolledBack() {
    try (TestProject project = new TestProject(folder, growing.add(1, 1).add(2, 2).add(3, 3))) {
      String yaml = "tarn: 1\ncheckpoint: step\nnodes:\n" + APPEND.indent(2);
      StreamWatcher watcher =
          step -> {
            if (step.number() == 3) {
              project.sql(
                  "CALL rollback_to_snapshot('a.t', (SELECT snapshot_id FROM a.t.snapshots WHERE"
                      + " parent_id IS NULL))");
            }
          };
      StreamOptions options =
          new StreamOptions(false, false, false, 1, new StreamControl(), watcher);
      RunRequest request =
          new RunRequest("test", TestProject.document(yaml), Map.of(), false, options);
      assertThat(project.workspace().run(request, _ -> {}, new Cancellation()).describe())
          .contains("a.t is no longer");
      assertThat(project.sql("SELECT k FROM a.t")).containsExactly("1");
    }
  }

  @Test
  void aFailureNamesTheFusedNodeAndWhatWouldBeWrongIsRefused() {
    try (TestProject project = new TestProject(folder, changing.add(1, 1))) {
      assertThat(project.plan(APPEND).problems())
          .singleElement()
          .matches(problem -> problem.message().contains("withdrawn"));
      assertThat(project.plan("in: {type: queued}\ns: {type: sort, from: in, by: k}").problems())
          .singleElement()
          .matches(problem -> problem.message().contains("sorted"));
      assertThat(
              project
                  .failure(
                      """
                      in: {type: queued}
                      bad: {type: derive, from: in, set: {x: "CAST('x' || v AS int)"}}
                      kept: {type: filter, from: bad, where: k > 0}
                      out: {type: write-table, from: kept, table: a.t, mode: upsert}
                      """)
                  .node())
          .contains("bad");
    }
  }
}
