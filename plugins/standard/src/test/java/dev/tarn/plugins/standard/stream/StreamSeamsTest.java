package dev.tarn.plugins.standard.stream;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.trace.RunState;
import dev.tarn.plugins.standard.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where the parts of streams meet. */
final class StreamSeamsTest {
  private static final String ROWS = "t: {type: watch-files, path: data/*.csv, event-time: ts}\n";
  private static final String STRAY = "2999-01-01 00:00:00";

  private TestProject project;
  private int files;

  @BeforeEach
  void open(@TempDir Path folder) {
    project = new TestProject(folder);
  }

  @AfterEach
  void close() {
    project.close();
  }

  @Test
  void aDrainOverAStrayTimeMakesNoLaterRowLate() {
    String yaml =
        ROWS
            + """
            once: {type: window, from: t, window: tumbling, size: 1m, allowed-lateness: 0s, compute: {total: sum(v)}}
            panes: {type: write-table, from: once, table: a.once}
            visits: {type: window, from: t, window: session, gap: 1m, allowed-lateness: 1m, compute: {total: sum(v)}}
            sessions: {type: write-table, from: visits, table: a.visits, mode: upsert}
            stays: {type: window, from: t, window: session, gap: 1m, allowed-lateness: 0s, compute: {total: sum(v)}}
            final: {type: write-table, from: stays, table: a.stays}
            lone: {type: pattern, from: t, within: 10s, steps: [{when: v > 0}, {not: v < 0}], compute: {v: v}}
            found: {type: write-table, from: lone, table: a.lone}
            u: {type: filter, from: t, where: v < 20}
            pairs: {type: join, from: [t, u], kind: left, within: 10s, match: t.v = u.v, columns: {v: t.v, w: u.v}}
            paired: {type: write-table, from: pairs, table: a.pairs}
            """;
    add(row(0, 1, 1), STRAY + ",1,32", row(1, 1, 2));
    run(yaml, true);
    add(row(5, 1, 4), STRAY + ",1,64", row(6, 1, 8), STRAY + ",1,128", row(7, 1, 16));
    run(yaml, true);
    assertThat(project.sql("SELECT total FROM a.once ORDER BY window_start"))
        .containsExactly("1", "2", "4", "8", "16", "32");
    assertThat(project.sql("SELECT v FROM kept.test_once_too_late ORDER BY v"))
        .containsExactly("64", "128");
    assertThat(project.sql("SELECT total FROM a.visits ORDER BY window_start"))
        .containsExactly("3", "28", "224");
    assertThat(project.sql("SELECT total FROM a.stays WHERE window_start > '2100-01-01'"))
        .containsExactly("32");
    assertThat(project.sql("SELECT v FROM kept.test_stays_too_late ORDER BY v"))
        .containsExactly("64", "128");
    assertThat(project.sql("SELECT v FROM a.lone ORDER BY v"))
        .containsExactly("1", "2", "4", "8", "16");
    assertThat(project.sql("SELECT w FROM a.pairs ORDER BY v"))
        .containsExactly("1", "2", "4", "8", "16");
  }

  @Test
  void aRowThatMovesBetweenAUnionsInputsIsKept() {
    String yaml =
        ROWS
            + """
            latest: {type: deduplicate, from: t, by: k, keep: last}
            high: {type: filter, from: latest, where: v > 5}
            low: {type: filter, from: latest, where: v <= 5}
            both: {type: union, from: [high, low]}
            out: {type: write-table, from: both, table: a.t, mode: upsert, key: k}
            log: {type: write-topic, from: both, topic: a.log, key: k}
            """;
    add(row(0, 1, 1), row(0, 2, 9));
    run(yaml, false);
    add(row(1, 1, 8), row(1, 2, 2));
    run(yaml, false);
    assertThat(project.sql("SELECT k, v FROM a.t ORDER BY k")).containsExactly("1|8", "2|2");
    assertThat(project.sql("SELECT v FROM a.log WHERE NOT _tombstone ORDER BY v"))
        .containsExactly("1", "2", "8", "9");
    assertThat(project.sql("FROM a.log WHERE _tombstone")).isEmpty();
  }

  @Test
  void aWholeRowHasOnlyItsOwnColumns() {
    add(row(0, 1, 2));
    run(
        ROWS
            + """
            v: {type: select, from: t, columns: [k, v]}
            r: {type: filter, from: v, where: v > 0}
            json: {type: derive, from: r, set: {j: CAST(to_json(r) AS VARCHAR), l: "list_transform([v], lambda r: r + 1)"}}
            out: {type: write-table, from: json, table: a.t}
            nested: {type: sql, from: r, query: 'SELECT CAST(to_json(s) AS VARCHAR) AS j FROM (SELECT k FROM r) AS s'}
            other: {type: write-table, from: nested, table: a.u, mode: overwrite}
            """,
        false);
    assertThat(project.sql("SELECT j FROM a.t")).containsExactly("{\"k\":1,\"v\":2}");
    assertThat(project.sql("FROM a.u")).containsExactly("{\"k\":1}");
  }

  @Test
  void mainGoesOnFromAMergedBranchWhoseLastCheckpointWroteNoRow() {
    String yaml =
        ROWS
            + """
            some: {type: filter, from: t, where: v > 0}
            out: {type: write-table, from: some, table: a.t}
            """;
    add(row(0, 1, 1));
    run(yaml, false);
    project.sql("ALTER TABLE a.t CREATE BRANCH dev");
    RunRequest request = new RunRequest("test", TestProject.document(yaml), Map.of(), false);
    for (int v : new int[] {2, 0}) {
      add(row(1, 1, v));
      project.workspace().on("dev").run(request, _ -> {}, new Cancellation());
    }
    project.sql("CALL fast_forward('a.t', 'main', 'dev')");
    add(row(2, 1, 3));
    run(yaml, false);
    assertThat(project.sql("SELECT v FROM a.t ORDER BY v")).containsExactly("1", "2", "3");
  }

  @Test
  void withdrawingARowThatWasTooLateLeavesItsSessionAlone() {
    String yaml =
        ROWS
            + """
            rows: {type: apply-changes, from: t, undo: k < 0, drop: [k]}
            visits: {type: window, from: rows, event-time: ts, window: session, gap: 3m, allowed-lateness: 0s, early: {count: 1}, compute: {total: sum(v)}}
            out: {type: write-table, from: visits, table: a.t, mode: upsert}
            """;
    add(row(10, 1, 1), row(10, 1, 2), row(6, 1, 4), row(8, 1, 8), row(6, 1, 16), row(6, -1, 4));
    project.stream(yaml, true, false, 1);
    assertThat(project.sql("SELECT total FROM a.t")).containsExactly("11");
    assertThat(project.sql("SELECT v, _undo FROM kept.test_visits_too_late"))
        .containsExactlyInAnyOrder("4|false", "16|false", "4|true");
  }

  @Test
  void rowsThatShareAnUpsertsKeyAreRefusedAlsoACheckpointApart() {
    String yaml =
        ROWS
            + """
            latest: {type: deduplicate, from: t, by: k, keep: last}
            out: {type: write-table, from: latest, table: a.t, mode: upsert, key: V}
            """;
    add(row(0, 1, 1), row(0, 2, 2));
    run(yaml, false);
    add(row(1, 1, 3));
    run(yaml, false);
    add(row(2, 3, 1));
    run(yaml, false);
    add(row(3, 4, 2));
    assertThat(project.failure(yaml).message()).contains("more than one row");
    assertThat(project.sql("SELECT k FROM a.t ORDER BY v")).containsExactly("3", "2", "1");
  }

  @Test
  void aChangelogIsAppendedInItsOrder() {
    String yaml =
        ROWS
            + """
            top: {type: sql, from: t, query: SELECT v FROM t ORDER BY v DESC LIMIT 1}
            log: {type: changelog, from: top}
            out: {type: write-table, from: log, table: a.t}
            """;
    add(row(0, 1, 1), row(0, 1, 2), row(0, 1, 3));
    project.stream(yaml, false, false, 1);
    assertThat(project.sql("SELECT v, _undo FROM a.t"))
        .containsExactly("1|false", "1|true", "2|false", "2|true", "3|false");
  }

  @Test
  void aCopyOfTheProjectGoesOnByItself(@TempDir Path other) throws IOException {
    String yaml =
        ROWS
            + """
            sums: {type: aggregate, from: t, by: k, compute: {total: sum(v)}}
            out: {type: write-table, from: sums, table: a.t, mode: upsert}
            """;
    add(row(0, 1, 1));
    run(yaml, false);
    add(row(1, 1, 2));
    Path own = project.path("");
    try (Stream<Path> all = Files.walk(own)) {
      for (Path each : all.skip(1).toList()) {
        Files.copy(each, other.resolve(own.relativize(each)));
      }
    }
    try (TestProject copy = new TestProject(other)) {
      copy.run(yaml);
      assertThat(copy.sql("FROM a.t")).containsExactly("1|3");
    }
    assertThat(project.sql("FROM a.t")).containsExactly("1|1");
    run(yaml, false);
    assertThat(project.sql("FROM a.t")).containsExactly("1|3");
  }

  private static String row(int minute, int k, int v) {
    return "2026-01-01 00:%02d:00,%s,%s".formatted(minute, k, v);
  }

  private void add(String... rows) {
    project.write("data/" + files++ + ".csv", "ts,k,v\n" + String.join("\n", rows) + "\n");
  }

  private void run(String yaml, boolean drain) {
    RunState state = project.stream(yaml, drain, false, 100);
    assertThat(state.status()).as(state.describe()).isEqualTo(RunState.Status.DONE);
  }
}
