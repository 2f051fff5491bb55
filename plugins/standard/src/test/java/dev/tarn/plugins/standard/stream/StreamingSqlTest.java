package dev.tarn.plugins.standard.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.query.Script;
import dev.tarn.engine.stream.sql.StreamQuery;
import dev.tarn.plugins.standard.TestProject;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
final class StreamingSqlTest {
  private static final String RIDES = "replay('rides.jsonl')";
  private static final String BY_MINUTE =
      " FROM " + RIDES + " GROUP BY TUMBLE(ts, INTERVAL '1' MINUTE) ";

  private TestProject project;

  @BeforeAll
  void open(@TempDir Path folder) {
    project = new TestProject(folder);
    project.write(
        "rides.jsonl",
        """
        {"_at": "2026-05-04T09:00:10Z", "city": "Oslo", "km": 2, "ts": "2026-05-04T09:00:05Z"}
        {"_at": "2026-05-04T09:00:20Z", "city": "Bern", "km": 3, "ts": "2026-05-04T09:00:15Z"}
        {"_at": "2026-05-04T09:01:10Z", "city": "Oslo", "km": 5, "ts": "2026-05-04T09:01:05Z"}
        {"_at": "2026-05-04T09:01:15Z", "_watermark": "2026-05-04T09:01:00Z"}
        {"_at": "2026-05-04T09:01:30Z", "city": "Oslo", "km": 7, "ts": "2026-05-04T09:00:40Z"}
        {"_at": "2026-05-04T09:03:00Z", "_watermark": "2026-05-04T09:02:30Z"}
        """);
    Random random = new Random(5);
    for (String name : List.of("a", "b")) {
      StringBuilder lines = new StringBuilder();
      Instant start = Instant.parse("2026-05-04T09:00:00Z");
      for (int i = 0; i < 18; i++) {
        lines.append(
            "{\"_at\": \"%s\", \"k\": %s, \"v\": %s, \"ts\": \"%s\"}\n"
                .formatted(
                    start.plusSeconds(i / 6),
                    random.nextInt(8) == 0 ? null : random.nextInt(name.equals("a") ? 5 : 7),
                    random.nextInt(9),
                    start.plusSeconds(random.nextInt(200))));
      }
      project.write(name + ".jsonl", lines.toString());
      project.sql(
          "CREATE TABLE whole.%1$s AS SELECT k, v, CAST(ts AS TIMESTAMPTZ) AS ts FROM '%1$s.jsonl'"
              .formatted(name));
    }
  }

  @AfterAll
  void close() {
    project.close();
  }

  @Test
  void aStreamHasEachChangeAndWithdrawalsOnlyIfAsked() {
    String rest = " FROM " + RIDES + " WHERE city = 'Oslo' GROUP BY city";
    assertThat(rows("SELECT STREAM sum(km)" + rest)).containsExactly("2", "7", "14");
    assertThat(rows("SELECT STREAM if(Sys.Undo, -1, 1) * sum(km), second(Sys.EmitTime)" + rest))
        .containsExactly("2 10", "-2 10", "7 10", "-7 30", "14 30");
    assertThat(rows("SELECT STREAM sum(km), Sys.EmitIndex" + rest + " LIMIT 2"))
        .containsExactly("2 0", "7 1");
  }

  @Test
  void aTableIsAsOfATime() {
    String query = "SELECT TABLE city, sum(km) AS km FROM " + RIDES + " GROUP BY 1 ORDER BY km";
    assertThat(rows(query)).containsExactly("Bern 3", "Oslo 14");
    assertThat(rows(query + " AS OF SYSTEM TIME '2026-05-04 09:00:20'"))
        .containsExactly("Oslo 2", "Bern 3");
  }

  @Test
  void emitSaysWhenAWindowFires() {
    String query =
        "SELECT STREAM sum(km), strftime(Sys.EmitTime, '%M:%S'), Sys.EmitTiming, Sys.EmitIndex"
            + BY_MINUTE;
    String onTime = query + "EMIT WHEN WATERMARK PAST window_end";
    assertThat(rows(onTime)).containsExactly("5 01:15 on-time 0", "5 03:00 on-time 0");
    assertThat(rows(onTime + " LIMIT 1")).containsExactly("5 01:15 on-time 0");
    assertThat(rows(onTime + " AND THEN AFTER 5 SECONDS"))
        .containsExactly("5 01:15 on-time 0", "12 01:35 late 1", "5 03:00 on-time 0");
    assertThat(rows(onTime + " AND THEN AFTER 5 SECONDS ALLOWED LATENESS 0 SECONDS")).hasSize(2);
    assertThat(rows(query + "EMIT AFTER 90 SECONDS"))
        .containsExactly("12 01:40 n/a 0", "5 02:40 n/a 0");
    assertThat(rows("SELECT sum(km)" + BY_MINUTE + "EMIT STREAM"))
        .extracting(row -> row.split(" ", -1))
        .extracting(cells -> cells[0] + " " + cells[1] + " " + cells[4])
        .containsExactly(
            "2 false 0", "2 true 1", "5 false 2", "5 false 0", "5 true 3", "12 false 4");
  }

  /** The oracle is DuckDB's answer to a plain query over all the rows. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          true | k, count(*), sum(v) + 1 AS s FROM @a GROUP BY ALL HAVING s > 3 |
          true | count(DISTINCT v), max(v) FROM @a WHERE k > 1 |
          true | n, count(*) FROM (SELECT k % 3 AS m, count(*) AS n FROM @a GROUP BY m) GROUP BY 1 |
          true | * FROM @a x FULL JOIN @b y USING (k) WHERE x.v IS DISTINCT FROM 2 |
          true | x.k, sum(y.v), count(z.v) FROM @a x LEFT JOIN @b y ON x.k = y.k JOIN @a z ON z.v = x.v GROUP BY x.k |
          true | x.v FROM @a x ANTI JOIN @b y ON x.k = y.k AND y.v > 4 |
          true | k, sum(v) AS v FROM @a GROUP BY k ORDER BY v DESC, k LIMIT 2 |
          true | * FROM (WITH c(p, q) AS (SELECT k, sum(v) FROM @a GROUP BY k) SELECT c.p, d.p FROM c JOIN c d ON c.q < d.q) |
          true | k, sum(v) FROM @a GROUP BY k UNION ALL SELECT k, min(v) FROM @b GROUP BY k |
          true | w.v, sum(x.v) FROM @a x JOIN whole.b w ON x.k = w.k GROUP BY w.v |
          true | x.k, sum(v), count(x.v) FROM @a x WHERE k IN (SELECT k FROM whole.b WHERE v > x.v) GROUP BY x.k |
          false | k, sum(v) FROM @a GROUP BY ROLLUP (k) |
          false | k, v, rank() OVER (ORDER BY v) FROM @a WHERE v > (SELECT avg(v) FROM @b) |
          true | k, WINDOW_END(TUMBLE(ts, INTERVAL 1 MINUTE)), median(v) FROM @a GROUP BY k, TUMBLE(ts, INTERVAL 1 MINUTE) | k, date_trunc('minute', ts) + INTERVAL 1 MINUTE, median(v) FROM @a GROUP BY ALL
          true | WINDOW_END(w), WINDOW_START(w), TUMBLE(ts, INTERVAL 1 MINUTE) AS w, sum(v) FROM @a GROUP BY w | s + INTERVAL 1 MINUTE, s, {'start': s, 'end': s + INTERVAL 1 MINUTE}, sum(v) FROM (SELECT date_trunc('minute', ts) AS s, v FROM @a) GROUP BY s
          true | window_start, sum(v) FROM TABLE(HOP(TABLE @a, DESCRIPTOR(ts), INTERVAL 1 MINUTE, INTERVAL 2 MINUTES)) GROUP BY window_start, window_end | date_trunc('minute', ts) - to_minutes(i), sum(v) FROM @a, range(2) r(i) GROUP BY 1
          false | v, window_end FROM HOP(TABLE @a, DESCRIPTOR(ts), INTERVAL 1 MINUTE, INTERVAL 2 MINUTES) | v, date_trunc('minute', ts) + to_minutes(i) FROM @a, range(1, 3) r(i)
          true | min(ts), count(*) FROM @a GROUP BY SESSION(ts, INTERVAL 15 SECONDS) | min(ts), count(*) FROM (SELECT ts, sum(n) OVER (ORDER BY ts) AS s FROM (SELECT ts, if(ts - lag(ts) OVER (ORDER BY ts) > INTERVAL 15 SECONDS, 1, 0) AS n FROM @a)) GROUP BY s
          """)
  void theTableIsTheBatchAnswer(boolean isIncremental, String query, String plain) {
    String oracle = "SELECT " + (plain == null ? query : plain).replace("@", "whole.");
    List<String> expected = rows(oracle);
    String streamed = query.replace("@a", "replay('a.jsonl')").replace("@b", "replay('b.jsonl')");

    assertThat(expected).isNotEmpty();
    assertThat(rows("SELECT TABLE " + streamed)).containsExactlyInAnyOrderElementsOf(expected);
    assertThat(rows("SELECT TABLE " + query.replace("@", "whole.")))
        .containsExactlyInAnyOrderElementsOf(expected);
    Plan plan = project.plan(pipeline("SELECT " + query.replace("@", "")));
    assertThat(plan.problems()).isEmpty();
    assertThat(
            plan.node("q").operation() instanceof Operation.Operate(var operator)
                && operator.getClass().getPackage().equals(StreamQuery.class.getPackage()))
        .isEqualTo(isIncremental);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          SELECT STREAM TUMBLE(ts, INTERVAL 1 DAY), kn FROM @ | kn | no column kn
          SELECT STREAM Sys.Undone FROM @ | Sys.Undone | Sys has the columns
          SELECT TABLE Sys.Undo FROM @ | Sys.Undo | after SELECT STREAM
          SELECT STREAM km FROM @ WHERE Sys.Undo | Sys.Undo | after SELECT STREAM
          SELECT STREAM 1 FROM @ GROUP BY HOP(ts, INTERVAL 1 DAY) | HOP(ts, INTERVAL 1 DAY) | HOP(time, slide, size)
          SELECT STREAM 1 FROM @ GROUP BY TUMBLE(ts, INTERVAL 1 MONTH) | TUMBLE(ts, INTERVAL 1 MONTH) | date_trunc
          SELECT STREAM 1 FROM @ GROUP BY TUMBLE(km, INTERVAL 1 DAY) | TUMBLE(km, INTERVAL 1 DAY) | a date or a timestamp
          SELECT STREAM SESSION(ts, INTERVAL 1 DAY) FROM @ | SESSION(ts, INTERVAL 1 DAY) | GROUP BY
          SELECT STREAM sum(km) FROM @ EMIT AFTER WATERMARK | EMIT AFTER WATERMARK | TUMBLE, HOP or SESSION
          SELECT STREAM km FROM @ EMIT AFTER 1 MINUTE | 1 MINUTE | GROUP BY
          SELECT STREAM sum(km) FROM @ EMIT AFTER 1 MOMENT | 1 MOMENT | length of time
          SELECT STREAM sum(km) FROM @ EMIT WHEN ready | ready | EMIT WHEN WATERMARK PAST
          SELECT TABLE km FROM @ AS OF SYSTEM TIME 'noon' | AS OF SYSTEM TIME 'noon' | not a time
          CREATE TABLE x.y AS SELECT STREAM k FROM whole.a | CREATE TABLE x.y AS SELECT STREAM k FROM whole.a | a sql node
          SELECT STREAM * FROM replay('none.jsonl') | replay('none.jsonl') | no file
          """)
  void aMistakeIsMarkedAtItsPlace(String query, String marked, String remedy) {
    String script = "SELECT 1; " + query.replace("@", RIDES);
    Script.Failure failure = assertThrows(Script.Failure.class, () -> rows(script));

    assertThat(failure).hasMessageContaining(remedy);
    assertThat(failure.span().of(script)).isEqualTo(marked);
  }

  @Test
  void theWordsAreStillNames() {
    assertThat(
            rows(
                "WITH session(stream, emit) AS (VALUES (1, 2)) SELECT stream, sys.emit FROM session"
                    + " AS sys"))
        .containsExactly("1 2");
  }

  @Test
  void aFollowedTableShowsLaterCommits() {
    project.sql("CREATE TABLE live.t AS SELECT 1 AS id");
    List<String> changes =
        List.of("INSERT INTO live.t VALUES (2)", "DELETE FROM live.t WHERE id = 1");

    assertThat(
            rows(
                "SELECT STREAM live.t.id, Sys.Undo FROM live.t LIMIT 3",
                seen -> changes.stream().skip(seen - 1).limit(1).forEach(project::sql)))
        .containsExactly("1 false", "2 false", "1 true");
  }

  @Test
  void aNodeResumesFromItsCheckpointAndCanBeReadByName() {
    project.sql("CREATE TABLE day.sales AS SELECT 'tea' AS item, 2 AS n");
    String yaml =
        """
        sales: {type: read-table, table: day.sales, follow: true}
        totals: {type: sql, from: sales, query: "SELECT item, sum(n) AS n FROM sales GROUP BY item"}
        out: {type: write-table, from: totals, table: day.totals, mode: upsert, key: [item]}
        """;
    project.stream(yaml, false, false, 100);
    project.sql("INSERT INTO day.sales VALUES ('tea', 3), ('jam', 1)");
    project.stream(yaml, false, false, 100);
    project.write("pipelines/day.yaml", TestProject.document(yaml).text());

    assertThat(rows("FROM day.totals ORDER BY n")).containsExactly("jam 1", "tea 5");
    assertThat(rows("FROM read_node('day', 'totals') ORDER BY n"))
        .containsExactly("jam 1", "tea 5");
    assertThat(project.plan(yaml).node("totals").edge("").key()).containsExactly("item");
  }

  @Test
  void aStreamWithoutItsWithdrawalsCannotBeSummed() {
    String yaml =
        pipeline("SELECT STREAM k, sum(v) AS v FROM a GROUP BY k")
            + "twice: {type: aggregate, from: q, compute: {v: sum(v)}}\n";
    Plan plan = project.plan(yaml);

    assertThat(plan.kind(PortRef.main("q"))).contains(EdgeKind.ACCUMULATING_PANES);
    assertThat(plan.problems())
        .extracting(Problem::message)
        .singleElement()
        .asString()
        .contains("twice");
  }

  private static String pipeline(String query) {
    return """
    a: {type: replay, path: a.jsonl}
    b: {type: replay, path: b.jsonl}
    q: {type: sql, from: [a, b], query: "%s"}
    """
        .formatted(query);
  }

  private List<String> rows(String script) {
    return rows(script, _ -> {});
  }

  private List<String> rows(String script, IntConsumer afterRows) {
    List<String> rows = new ArrayList<>();
    Script.Output output =
        (result, _) -> {
          result.forEachText(row -> rows.add(String.join(" ", row)));
          if (!rows.isEmpty()) {
            afterRows.accept(rows.size());
          }
        };
    project.workspace().sql(script, output, new Cancellation());
    return rows;
  }
}
