package dev.tarn.plugins.standard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.trace.RunState.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The run loop: counts, sharing, atomicity, cancellation and steps. */
final class RunTest {
  private static final String COPY =
      "in: {type: scripted}\nout: {type: write-table, from: in, table: a.t}\n";

  @TempDir Path folder;

  private static ScriptedSource numbers(long count) {
    return new ScriptedSource("FROM range(" + count + ") AS t(n)");
  }

  private static Map<String, Long> counts(RunState state) {
    Map<String, Long> counts = new HashMap<>();
    state
        .nodes()
        .forEach(
            (node, own) ->
                own.rows()
                    .forEach((port, rows) -> counts.put(new PortRef(node, port).toString(), rows)));
    return counts;
  }

  @Test
  void aNodeWithTwoConsumersIsComputedOnce() {
    ScriptedSource source = numbers(10_000);
    try (TestProject project = new TestProject(folder, source)) {
      project.run(
          """
          in: {type: scripted}
          drawn: {type: derive, from: in, set: {r: random()}}
          copy: {type: select, from: drawn, columns: [n, r]}
          pair: {type: join, from: [copy, drawn], match: copy.n = drawn.n AND copy.r = drawn.r}
          one: {type: write-table, from: pair, table: a.one}
          two: {type: write-table, from: drawn, table: a.two}
          """);
      assertThat(source.rowsRead()).isEqualTo(10_000);
      assertThat(project.sql("SELECT count(*) FROM a.one JOIN a.two USING (n, r)"))
          .containsExactly("10000");
    }
  }

  /** Each node's count is what a preview of that node alone gives, however DuckDB fuses them. */
  @Test
  void countsAreExactInRandomPipelines() {
    Random random = new Random(7);
    try (TestProject project = new TestProject(folder, numbers(5000))) {
      for (int round = 0; round < 15; round++) {
        StringBuilder yaml = new StringBuilder("n0: {type: scripted}\n");
        int size = 3 + random.nextInt(6);
        for (int i = 1; i < size; i++) {
          String last = "n" + (i - 1);
          String other = "n" + random.nextInt(Math.max(1, i - 1));
          int k = 2 + random.nextInt(4);
          String node =
              switch (random.nextInt(i == 1 ? 5 : 8)) {
                case 0 -> "filter, from: " + last + ", where: n % " + k + " <> 0";
                case 1 -> "filter, from: " + last + ", where: n < " + random.nextInt(5000);
                case 2 -> "derive, from: " + last + ", set: {n: n // " + k + "}";
                case 3 -> "aggregate, from: " + last + ", by: n";
                case 4 -> "sort, from: " + last + ", by: n DESC";
                case 5 -> "union, from: [" + last + ", " + other + "]";
                case 6 ->
                    "join, kind: semi, from: ["
                        + other
                        + ", "
                        + last
                        + "], match: "
                        + last
                        + ".n = "
                        + other
                        + ".n";
                default ->
                    "sql, from: "
                        + last
                        + ", query: \"FROM "
                        + last
                        + " WHERE n > (SELECT avg(n) / 2 FROM "
                        + last
                        + ")\"";
              };
          yaml.append("n").append(i).append(": {type: ").append(node).append("}\n");
        }
        yaml.append("end: {type: write-table, mode: overwrite, table: a.last, from: n")
            .append(size - 1)
            .append("}\n");
        if (random.nextBoolean()) {
          yaml.append("side: {type: write-table, mode: overwrite, table: a.side, from: n")
              .append(random.nextInt(size))
              .append("}\n");
        }
        Map<String, Long> counts = counts(project.run(yaml.toString()));
        for (int i = 0; i < size; i++) {
          assertThat(counts)
              .as(yaml.toString())
              .containsEntry(
                  "n" + i, (long) project.preview(yaml.toString(), "n" + i).values().size());
        }
      }
    }
  }

  @Test
  void aLongChainRuns() {
    StringBuilder yaml = new StringBuilder("n0: {type: scripted}\n");
    for (int i = 1; i <= 300; i++) {
      yaml.append(
          "n%s: {from: n%s, type: %s}\n"
              .formatted(
                  i, i - 1, i % 2 == 0 ? "derive, set: {n: n + 1}" : "filter, where: n >= 0"));
    }
    yaml.append("out: {type: write-table, from: n300, table: a.t}\n");
    try (TestProject project = new TestProject(folder, numbers(2))) {
      assertThat(TestProject.lines(project.preview(yaml.toString(), "n300")))
          .containsExactly("150", "151");
      project.run(yaml.toString());
      assertThat(project.sql("FROM a.t")).containsExactly("150", "151");
    }
  }

  @Test
  void aPreviewReadsOnlyTheFirstRows() {
    ScriptedSource source = numbers(50_000_000);
    try (TestProject project = new TestProject(folder, source)) {
      Plan plan =
          project.plan(
              """
              in: {type: scripted}
              split: {type: route, from: in, routes: {odd: n % 2 = 1}}
              all: {type: union, from: [split.odd, split]}
              some: {type: filter, from: all, where: n > 5}
              """);
      Rows rows =
          project
              .workspace()
              .preview(plan, PortRef.main("some"), RowRequest.first(10), new Cancellation());
      assertThat(rows.values()).hasSize(10);
      assertThat(rows.more()).isTrue();
      assertThat(source.rowsRead()).isLessThan(10_000_000);
    }
  }

  @Test
  void aSampleHasTheShareAskedForAndFollowsItsSeed() {
    try (TestProject project = new TestProject(folder, numbers(20_000))) {
      String yaml =
          """
          in: {type: scripted}
          a: {type: sample, from: in, percent: 10}
          b: {type: sample, from: in, percent: 10, seed: 2}
          """;
      List<String> first = TestProject.lines(project.preview(yaml, "a"));
      assertThat(first).hasSizeBetween(1850, 2150);
      assertThat(TestProject.lines(project.preview(yaml, "b")))
          .filteredOn(Set.copyOf(first)::contains)
          .hasSizeBetween(140, 260);
      project.run(yaml + "out: {type: write-table, from: a, table: a.t}");
      assertThat(project.sql("FROM a.t")).isEqualTo(first);
    }
  }

  @Test
  void aFailureInOneBranchChangesNoTableOrFile() throws IOException {
    try (TestProject project = new TestProject(folder, numbers(5))) {
      project.run(COPY);
      List<Path> before = files();
      RunState state =
          project.attempt(
              COPY
                  + """
                  file: {type: write-file, from: in, path: data/out.csv}
                  bad: {type: derive, from: in, set: {x: "CAST(if(n = 4, 'x', '1') AS INT)"}}
                  other: {type: write-table, from: bad, table: a.other}
                  """,
              Map.of(),
              true);
      assertThat(state.failure().orElseThrow().node()).contains("bad");
      assertThat(state.nodes().get("out").status()).isEqualTo(Status.CANCELLED);
      assertThat(project.sql("SELECT count(*) FROM a.t")).containsExactly("5");
      assertThat(files()).isEqualTo(before);
    }
  }

  @Test
  void cancellingAnEndlessRunLeavesNothing() throws IOException {
    ScriptedSource source = numbers(1_000_000_000_000L);
    try (TestProject project = new TestProject(folder, source)) {
      List<Path> before = files();
      Cancellation cancellation = new Cancellation();
      RunState state =
          project
              .workspace()
              .run(
                  new RunRequest("test", TestProject.document(COPY), Map.of(), false),
                  live -> {
                    if (counts(live).getOrDefault("out", 0L) > 300_000) {
                      cancellation.cancel();
                    }
                  },
                  cancellation);
      assertThat(state.status()).isEqualTo(Status.CANCELLED);
      assertThat(project.workspace().lake().tables()).isEmpty();
      assertThat(files()).isEqualTo(before);
    }
  }

  @Test
  void onePipelineRunsOnceAtATime() {
    ScriptedSource source = numbers(1);
    try (TestProject project = new TestProject(folder, source)) {
      List<String> refusals = new CopyOnWriteArrayList<>();
      source.onRead(
          () ->
              refusals.add(
                  org.junit.jupiter.api.Assertions.assertThrows(
                          TarnException.class, () -> project.run(COPY))
                      .getMessage()));
      project.run(COPY);
      assertThat(refusals).singleElement().asString().contains("already running");
    }
  }

  @Test
  void aPipelineRunsOnABranchWhileItRunsOnMain() {
    ScriptedSource source = numbers(1);
    try (TestProject project = new TestProject(folder, source)) {
      project.workspace().apply(new RefOperation.Create("dev", true, "main"), new Cancellation());
      AtomicBoolean isFirst = new AtomicBoolean(true);
      List<Status> beside = new CopyOnWriteArrayList<>();
      source.onRead(
          () -> {
            if (isFirst.getAndSet(false)) {
              beside.add(
                  runOnDev(
                          project,
                          "in: {type: sql, query: SELECT 1}\n"
                              + "out: {type: write-file, from: in, path: a.csv}")
                      .status());
            }
          });
      project.run(COPY);
      assertThat(beside).containsExactly(Status.DONE);
    }
  }

  @Test
  void onlyASkippedAppendOffersToRunAgain() {
    try (TestProject project = new TestProject(folder)) {
      project.workspace().apply(new RefOperation.Create("dev", true, "main"), new Cancellation());
      String yaml =
          """
          in: {type: sql, query: SELECT 1 AS n}
          out: {type: write-table, from: in, table: shop.t}
          tidy: {type: expire, from: out}
          """;
      RunState first = runOnDev(project, yaml);
      assertThat(first.nodes().get("tidy").status()).isEqualTo(Status.SKIPPED);
      assertThat(first.skippedAnAppend()).isFalse();
      assertThat(runOnDev(project, yaml).skippedAnAppend()).isTrue();
    }
  }

  private static RunState runOnDev(TestProject project, String yaml) {
    return project
        .workspace()
        .on("dev")
        .run(
            new RunRequest("test", TestProject.document(yaml), Map.of(), false),
            _ -> {},
            new Cancellation());
  }

  @Test
  void aWritersOutputIsTheTableAsStaged() {
    try (TestProject project = new TestProject(folder, numbers(3))) {
      project.run(COPY);
      String yaml =
          """
          in: {type: scripted}
          more: {type: derive, from: in, set: {n: n + 10, note: "'new'"}}
          out: {type: write-table, from: more, table: a.t}
          total: {type: aggregate, from: out, compute: {n: sum(n), notes: count(note)}}
          save: {type: write-table, from: total, table: a.total}
          """;
      assertThat(TestProject.lines(project.preview(yaml, "total"))).containsExactly("36|3");
      assertThat(counts(project.run(yaml))).containsEntry("out", 3L).containsEntry("save", 1L);
      assertThat(project.sql("FROM a.total")).containsExactly("36|3");
    }
  }

  @Test
  void theSavedTraceGivesTheSameStateAndTheSnapshotNamesItsRun() {
    try (TestProject project = new TestProject(folder, numbers(3))) {
      RunState state = project.run(COPY);
      assertThat(project.workspace().lastRun("test")).contains(state);
      assertThat(
              project.sql(
                  "SELECT summary['tarn.run'], summary['tarn.pipeline'] FROM a.t.snapshots"))
          .containsExactly(state.run() + "|test");
    }
  }

  @Test
  void aParameterIsAValueOfItsDefaultsType() {
    String yaml =
        """
        tarn: 1
        params: {word: a, least: 1, code: 09001, table: t}
        nodes:
          rows: {type: sql, query: "SELECT $word AS word, 5 -$least AS n, $code AS code, '$word?' AS text"}
          out: {type: write-table, from: rows, table: "a.${table}", mode: overwrite}
        """;
    try (TestProject project = new TestProject(folder)) {
      project.attempt(
          yaml, Map.of("word", "x' OR '1'='1' --\n$least", "least", "-2", "table", "u"), false);
      assertThat(project.sql("FROM a.u"))
          .containsExactly("x' OR '1'='1' --\n$least|7|09001|$word?");
      assertThatThrownBy(() -> project.attempt(yaml, Map.of("least", "1 OR true"), false))
          .hasMessageContaining("must be a plain number");
      assertThatThrownBy(() -> project.attempt(yaml, Map.of("lest", "1"), false))
          .hasMessageContaining("Did you mean least?");
    }
  }

  /** The project's data: all but caches and the catalog, which is made before a first write. */
  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile)
          .filter(file -> !file.startsWith(folder.resolve(".tarn")) && !file.endsWith("catalog.db"))
          .sorted()
          .toList();
    }
  }
}
