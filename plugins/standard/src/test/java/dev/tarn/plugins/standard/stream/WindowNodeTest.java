package dev.tarn.plugins.standard.stream;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.trace.RunState;
import dev.tarn.plugins.standard.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Windows and changelogs in whole pipelines. */
final class WindowNodeTest {
  private static final String FILES =
      "rows: {type: watch-files, path: data/*.jsonl, event-time: ts}\n";

  @TempDir Path folder;

  @Test
  void eachHourIsARealHourWhenTheClocksGoBack() throws IOException {
    new TestProject(folder).close();
    Files.writeString(
        folder.resolve("tarn.yaml"), "tarn: 1\nname: clocks\ntime-zone: Europe/Berlin\n");
    try (TestProject project = new TestProject(folder)) {
      project.write(
          "data/1.jsonl",
          Stream.of("01:30:00+02", "02:10:00+02", "02:50:00+02", "02:10:00+01", "03:00:00+01")
              .map(time -> "{\"ts\": \"2026-10-25T" + time + ":00\"}\n")
              .collect(joining()));
      run(
          project,
          true,
          2,
          FILES
              + """
              hours: {type: window, from: rows, window: tumbling, size: 1h, compute: {n: count(*)}}
              out: {type: write-table, from: hours, table: a.t, mode: upsert}
              """);
      assertThat(
              project.sql(
                  "SELECT strftime(window_start, '%H%z'), epoch(window_end) - epoch(window_start),"
                      + " n FROM a.t ORDER BY window_start"))
          .containsExactly("01+02|3600.0|1", "02+02|3600.0|2", "02+01|3600.0|1", "03+01|3600.0|1");
    }
  }

  @Test
  void windowsFollowWindowsAcrossRunsAndEndAtTheBatchAnswer() {
    String yaml =
        FILES
            + """
            minutes: {type: window, from: rows, window: tumbling, size: 1m, by: k, early: {count: 2}, compute: {total: sum(v), kinds: count(DISTINCT v), middle: median(v), latest: last(v)}}
            log: {type: changelog, from: minutes}
            back: {type: apply-changes, from: log}
            restored: {type: write-table, from: back, table: a.minutes, mode: upsert, key: [window_start, k]}
            pairs: {type: window, from: minutes, window: hopping, size: 2m, slide: 1m, compute: {top: max(total), n: count(*)}}
            out: {type: write-table, from: pairs, table: a.pairs, mode: upsert}
            all: {type: write-table, from: rows, table: a.rows}
            """;
    Random random = new Random(3);
    try (TestProject project = new TestProject(folder)) {
      for (int run = 0; run < 2; run++) {
        StringBuilder lines = new StringBuilder();
        for (int n = 12 * run; n < 12 * run + 12; n++) {
          lines.append(
              line(
                  Math.max(0, 10 * n - random.nextInt(90)),
                  "\"n\": %s, \"k\": %s, \"v\": %s".formatted(n, n % 2, random.nextInt(5))));
        }
        project.write("data/" + run + ".jsonl", lines.toString());
        run(project, run == 1, 7, yaml);
      }
      String minutes =
          "SELECT date_trunc('minute', ts) AS m, k, sum(v) AS total, count(DISTINCT v), median(v),"
              + " last(v ORDER BY n) FROM a.rows GROUP BY ALL";
      assertThat(project.sql("SELECT * EXCLUDE (window_end) FROM a.minutes"))
          .hasSizeGreaterThan(5)
          .containsExactlyInAnyOrderElementsOf(project.sql(minutes));
      assertThat(project.sql("SELECT window_start, top, n FROM a.pairs"))
          .containsExactlyInAnyOrderElementsOf(
              project.sql(
                  "SELECT m - to_minutes(back), max(total), count(*) FROM ("
                      + minutes
                      + "), range(2) AS r(back) GROUP BY 1"));
    }
  }

  @Test
  void finalPanesAreAppendedOnceAndRowsThatMissThemAreKept() {
    String yaml =
        FILES
            + """
            minutes: {type: window, from: rows, window: tumbling, size: 1m, allowed-lateness: 0s, compute: {total: sum(v)}}
            again: {type: window, from: minutes, window: tumbling, size: 1m, allowed-lateness: 0s, compute: {total: sum(total)}}
            out: {type: write-table, from: again, table: a.t}
            """;
    try (TestProject project = new TestProject(folder)) {
      project.write(
          "data/1.jsonl", line(5, "\"v\": 1") + line(60, "\"v\": 2") + line(59, "\"v\": 4"));
      run(project, true, 100, yaml);
      project.write(
          "data/2.jsonl", line(70, "\"v\": 8") + line(120, "\"v\": 16") + line(200, "\"v\": 32"));
      run(project, false, 100, yaml);
      assertThat(project.sql("SELECT minute(window_start), total FROM a.t ORDER BY 1"))
          .containsExactly("0|1", "1|2", "2|16");
      assertThat(project.sql("SELECT v FROM kept.test_minutes_too_late ORDER BY v"))
          .containsExactly("4", "8");
    }
  }

  @Test
  void theChangelogOfUpsertsWithdrawsEachReplacedRowFirst() {
    String yaml =
        FILES
            + """
            latest: {type: apply-changes, from: rows, key: k, undo: v < 0, drop: ts}
            log: {type: changelog, from: latest}
            out: {type: write-file, from: log, path: log.csv}
            """;
    try (TestProject project = new TestProject(folder)) {
      project.write("data/1.jsonl", line(0, "\"k\": 1, \"v\": 1") + line(1, "\"k\": 1, \"v\": 2"));
      run(project, false, 100, yaml);
      project.write(
          "data/2.jsonl", line(2, "\"k\": 2, \"v\": -1") + line(3, "\"k\": 1, \"v\": -1"));
      run(project, false, 100, yaml);
      assertThat(
              TestProject.lines(
                  project.preview(
                      "f: {type: read-file, path: log.csv}\n"
                          + "o: {type: select, from: f, columns: [k, v, _undo]}",
                      "o")))
          .containsExactly("1|1|false", "1|1|true", "1|2|false", "1|2|true");
    }
  }

  @Test
  void theKindOfTheOutputFollowsFromTheSettings() {
    try (TestProject project = new TestProject(folder)) {
      project.write("data/1.jsonl", line(0, "\"v\": 1"));
      String window = FILES + "w: {type: window, from: rows, compute: {n: count(*)}, %s}\n";
      Map.of(
              "window: tumbling, size: 1m",
              EdgeKind.CHANGING,
              "window: session, gap: 1m, allowed-lateness: 0s",
              EdgeKind.APPEND_ONLY,
              "window: global, allowed-lateness: 0s",
              EdgeKind.CHANGING,
              "window: sliding, size: 1m, allowed-lateness: 0s, early: {after: 1s}, panes:"
                  + " discarding",
              EdgeKind.DISCARDING_PANES)
          .forEach(
              (settings, kind) ->
                  assertThat(project.plan(window.formatted(settings)).kind(PortRef.main("w")))
                      .contains(kind));
      Map.of(
              window.formatted("window: session, gap: 1m, panes: accumulating")
                  + "o: {type: write-table, from: w, table: a.t, mode: upsert, key: window_start}",
              "Set panes: retracting",
              window.formatted("window: global")
                  + "o: {type: window, from: w, window: global, by: n, panes: discarding}",
              "only retracting panes pass on",
              window.formatted("window: global, panes: accumulating")
                  + "o: {type: window, from: w, window: global, by: n}",
              "would count twice",
              FILES
                  + "a: {type: aggregate, from: rows, compute: {n: count(*)}}\n"
                  + "o: {type: window, from: a, window: session, gap: 1m}",
              "Set event-time")
          .forEach(
              (yaml, remedy) ->
                  assertThat(project.plan(yaml).problems())
                      .singleElement()
                      .satisfies(problem -> assertThat(problem.message()).contains(remedy)));
    }
  }

  private static String line(int second, String fields) {
    return "{\"ts\": \"%s\", %s}\n"
        .formatted(Instant.parse("2026-01-01T00:00:00Z").plusSeconds(second), fields);
  }

  private static void run(TestProject project, boolean drain, int batchRows, String yaml) {
    RunState state = project.stream(yaml, drain, false, batchRows);
    assertThat(state.status()).as(state.describe()).isEqualTo(RunState.Status.DONE);
  }
}
