package dev.tarn.plugins.standard;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.problem.Problem;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Joins by time and patterns, in pipelines. */
final class JoinByTimeTest {
  private static final String DAYS =
      """
      a: {type: sql, query: "SELECT i AS id, DATE '2026-01-01' + i::int AS day FROM range(4) AS t(i)"}
      b: {type: sql, query: "SELECT '2' AS ref, TIMESTAMP '2026-01-02 00:00' AS since"}
      """;

  @TempDir Path folder;

  @Test
  void anOrderWaitsForTheRateOfItsTimeAndAWindowAfterItMissesNothing() {
    try (TestProject project = new TestProject(folder)) {
      project.write("orders.jsonl", row(2, 1, 2) + row(5, 4, 5) + row(8, 7, 3) + mark(8, 8));
      project.write(
          "rates.jsonl", row(1, 0, 10) + mark(3, 2) + row(6, 6, 30) + row(9, 3, 20) + mark(9, 5));
      project.run(
          """
          orders: {type: replay, path: orders.jsonl, event-time: ts}
          rates: {type: replay, path: rates.jsonl, event-time: ts}
          priced: {type: join, from: [orders, rates], as-of: true, match: 'true', columns: {v: orders.v * rates.v}}
          log: {type: changelog, from: priced}
          out: {type: write-table, from: log, table: a.log}
          sums: {type: window, from: priced, window: tumbling, size: 5m, allowed-lateness: 0s, compute: {v: sum(v)}}
          totals: {type: write-table, from: sums, table: a.sums}
          """);
      assertThat(project.sql("SELECT v, minute(_at) FROM a.log ORDER BY v"))
          .containsExactly("20|3", "90|9", "100|9");
      assertThat(project.sql("SELECT v FROM a.sums ORDER BY window_start"))
          .containsExactly("120", "90");
    }
  }

  @Test
  void anUpdateOfManyRowsOfAFollowedTableLeavesNoGap() {
    try (TestProject project = new TestProject(folder)) {
      String day = "TIMESTAMP '2026-01-01' + to_hours(%s)";
      project.sql(
          "CREATE TABLE a.rates AS SELECT k, 1 AS rate, %s AS ts FROM range(4) AS t(k)"
              .formatted(day.formatted(0)));
      String yaml =
          """
          rates: {type: read-table, table: a.rates, follow: true, event-time: ts}
          orders: {type: sql, query: "SELECT 3 AS k, h, %s AS ts FROM range(1, 8) AS t(h)"}
          priced: {type: join, from: [orders, rates], as-of: true, kind: left, event-time: ts, match: orders.k = rates.k}
          out: {type: write-table, from: priced, table: a.t}
          """
              .formatted(day.formatted("h"));
      project.run(yaml);
      project.sql("UPDATE a.rates SET rate = 2, ts = " + day.formatted("k + 1"));
      project.sql("UPDATE a.rates SET ts = %s WHERE k = 0".formatted(day.formatted(6)));
      project.sql("DELETE FROM a.rates WHERE k = 3");
      project.stream(yaml, true, false, 3);
      assertThat(project.sql("SELECT h, rate FROM a.t ORDER BY h"))
          .containsExactly("1|1", "2|1", "3|1", "4|2", "5|2", "6|null", "7|null");
    }
  }

  @Test
  void withoutEventTimesRowsGoByTheirArrivalAndTheClockProvesAnAbsence() {
    try (TestProject project = new TestProject(folder)) {
      project.write("a.jsonl", row(1, 0, 1) + row(2, 0, 2) + row(9, 0, 3));
      project.write("b.jsonl", row(0, 0, 1) + row(8, 0, 2) + row(20, 0, 4));
      project.run(
          """
          a: {type: replay, path: a.jsonl}
          b: {type: replay, path: b.jsonl}
          alone: {type: join, from: [a, b], kind: anti, within: 3m, match: a.v = b.v}
          silent: {type: pattern, from: b, within: 10m, steps: [{when: v < 4}, {not: 'true'}], compute: {v: -v}}
          both: {type: union, from: [alone, silent]}
          log: {type: changelog, from: both}
          out: {type: write-table, from: log, table: a.t}
          """);
      assertThat(project.sql("SELECT v, minute(_at) FROM a.t ORDER BY _at"))
          .containsExactly("2|5", "3|12", "-2|18");
    }
  }

  @Test
  void aRowThatADrainDeclaredUnmatchedIsNotPairedLater() {
    try (TestProject project = new TestProject(folder)) {
      project.sql(
          "CREATE TABLE a.l AS SELECT 1 AS k, TIMESTAMP '2026-01-01 10:00' AS ts; CREATE TABLE a.r"
              + " AS FROM a.l LIMIT 0");
      String yaml =
          """
          l: {type: read-table, table: a.l, follow: true, event-time: ts}
          r: {type: read-table, table: a.r, follow: true, event-time: ts}
          lefts: {type: changelog, from: l}
          rights: {type: changelog, from: r}
          pairs: {type: join, from: [lefts, rights], kind: left, within: 1m, event-time: ts, match: lefts.k = rights.k, columns: {k: lefts.k, other: rights.k}}
          out: {type: write-table, from: pairs, table: a.t}
          """;
      project.stream(yaml, true, false, 9);
      project.sql("INSERT INTO a.r FROM a.l");
      project.stream(yaml, true, false, 9);
      assertThat(project.sql("FROM a.t")).containsExactly("1|null");
      assertThat(project.sql("SELECT k FROM kept.test_pairs_too_late_right")).containsExactly("1");
    }
  }

  @Test
  void boundedInputsGoByTheirColumnsOfTimes() {
    try (TestProject project = new TestProject(folder)) {
      String join =
          DAYS + "out: {type: join, from: [a, b], event-time: [day, since], columns: {id: id}, %s}";
      assertThat(
              TestProject.lines(
                  project.preview(join.formatted("within: 1d, match: 'true'"), "out")))
          .containsExactly("0", "1", "2");
      assertThat(
              TestProject.lines(
                  project.preview(join.formatted("as-of: true, match: id = ref"), "out")))
          .containsExactly("2");
      String timeless =
          join.formatted("as-of: true, match: id = ref").replace("i::int", "nullif(i, 1)::int");
      assertThat(
              project
                  .failure(timeless + "\nsink: {type: write-table, from: out, table: a.t}")
                  .message())
          .contains("A row of a has no event time in day.");
    }
  }

  @Test
  void whatCannotBeRightIsRefusedWithARemedy() {
    String join = "out: {type: join, from: [a, b], match: id = ref, ";
    String timed = join + "event-time: [day, since], ";
    String pattern = "out: {type: pattern, from: a, event-time: day, within: 1d, ";
    Map<String, String> refusals =
        Map.ofEntries(
            Map.entry(join + "within: 1d, event-time: day}", "b is no stream"),
            Map.entry(join + "within: 1d, event-time: [day, ref]}", "must be a timestamp"),
            Map.entry(join + "event-time: day}", "Set within or as-of"),
            Map.entry(timed + "as-of: true, within: 1d}", "Remove one"),
            Map.entry(timed + "as-of: true, kind: full}", "inner, left, semi or anti"),
            Map.entry(timed + "within: 1d, columns: {n: count(*) OVER ()}}", "named columns alone"),
            Map.entry(timed + "within: 1d, columns: {n: count(*)}}", "Aggregate in the next node"),
            Map.entry(timed + "within: 1d, columns: {n: dai}}", "Did you mean day?"),
            Map.entry(pattern + "steps: [{not: id = 1}]}", "Put a when first"),
            Map.entry(pattern + "steps: [{when: id}]}", "true or false"),
            Map.entry(pattern + "steps: [{when: random() < 1}]}", "named columns alone"),
            Map.entry(pattern + "steps: [{when: id = 1, name: DAY}]}", "another name"),
            Map.entry(pattern + "steps: [{when: id = x.id}, {when: id = 1, name: x}]}", "\"x\""),
            Map.entry(pattern + "steps: [{when: id = 1, name: x}], compute: {n: x.idd}}", "idd"),
            Map.entry(pattern + "steps: [{when: id = 1}], compute: {n: sum(id)}}", "one by one"),
            Map.entry(
                pattern + "steps: [{when: id = 1}], compute: {match_end: id}}", "Two columns"),
            Map.entry(
                "q: {type: queued}\n"
                    + "out: {type: pattern, from: q, within: 1d, steps: [{when: v = 1}]}",
                "Take its changelog"));
    try (TestProject project = new TestProject(folder, new QueuedFeed(Edge.changing(List.of())))) {
      refusals.forEach(
          (node, remedy) ->
              assertThat(project.plan(DAYS + node).problems())
                  .as(node)
                  .map(Problem::message)
                  .singleElement()
                  .asString()
                  .contains(remedy));
    }
  }

  private static String row(int arrival, int time, int value) {
    return "{\"_at\": %s, \"ts\": %s, \"v\": %s}\n".formatted(minute(arrival), minute(time), value);
  }

  private static String mark(int arrival, int time) {
    return "{\"_at\": %s, \"_watermark\": %s}\n".formatted(minute(arrival), minute(time));
  }

  private static String minute(int minute) {
    return "\"2026-01-01T10:%02d:00Z\"".formatted(minute);
  }
}
