package dev.tarn.app.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The commands, in this process, against a real project. */
final class CliTest {
  private static final String PIPELINE =
      """
      tarn: 1
      params: {least: 0}
      nodes:
        orders: {type: read-file, path: data/orders.csv}
        big:
          type: filter
          from: orders
          where: amount > $least
        save: {type: write-table, from: big, table: shop.big}
      """;

  private final List<Optional<Path>> opened = new ArrayList<>();
  private Path project;
  private boolean interactive;

  private record Outcome(int status, String out, String err) {}

  @BeforeEach
  void init(@TempDir Path folder) throws IOException {
    project = folder;
    assertThat(tarn("init", "my project").status()).isZero();
    project = folder.resolve("my project");
    Files.writeString(
        project.resolve("data/orders.csv"),
        "id,name,amount\n1,千秋,10.50\n2,\"a,\"\"b\"\"\nc\",5.00\n3,,0.25\n");
    Files.writeString(project.resolve("pipelines/main.yaml"), PIPELINE);
  }

  private Outcome tarn(String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Terminal terminal =
        new Terminal(
            new java.io.ByteArrayInputStream("SELECT 7 AS n".getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            interactive);
    int status =
        Cli.run(
            Stream.concat(Stream.of("-C", project.toString()), Stream.of(arguments)).toList(),
            terminal,
            opened::add);
    return new Outcome(
        status, out.toString().replace("\r\n", "\n"), err.toString().replace("\r\n", "\n"));
  }

  @Test
  void aTopicIsFilledDescribedAndCompacted() throws IOException {
    assertThat(
            tarn("topic", "produce", "q.t", "data/orders.csv", "--key", "id", "--partitions", "2")
                .out())
        .contains("3 rows");
    Files.writeString(
        project.resolve("pipelines/reader.yaml"),
        """
        tarn: 1
        nodes:
          log: {type: read-topic, topic: q.t}
          out: {type: write-table, from: log, table: q.copy}
        """);
    assertThat(tarn("run", "reader").status()).isZero();
    assertThat(tarn("topic", "produce", "q.t", "data/orders.csv").status()).isZero();
    assertThat(tarn("topic").out())
        .startsWith("q.t: 2 partitions by id; 6 rows")
        .endsWith("1 consumer\n");
    assertThat(tarn("topic", "describe", "q.t").out()).contains("reader.log: behind, lag 3");
    assertThat(tarn("topic", "compact", "q.t").out()).contains("lost 3 replaced");
    Outcome keyless = tarn("topic", "produce", "q.t", "--format", "csv");
    assertThat(keyless.status()).isEqualTo(2);
    assertThat(keyless.err()).contains("The key of q.t is id");
    assertThat(tarn("topic", "describe", "q.copy").err()).contains("q.copy is no topic");
  }

  @Test
  void aStreamsSummaryNamesItsLateRowsAndARefusedCheckpointEndsWithStatus3() throws IOException {
    Files.writeString(
        project.resolve("data/scores.jsonl"),
        """
        {"_at": "2026-03-01 10:05:00", "ts": "2026-03-01 10:00:30", "score": 5}
        {"_at": "2026-03-01 10:06:00", "_watermark": "2026-03-01 10:02:00"}
        {"_at": "2026-03-01 10:07:00", "ts": "2026-03-01 10:01:00", "score": 7}
        """);
    String pipeline =
        """
        tarn: 1
        nodes:
          scores: {type: replay, path: data/scores.jsonl, event-time: ts}
          sums: {type: window, from: scores, window: tumbling, size: 2m, allowed-lateness: 0s, compute: {n: sum(score)}}
          save: {type: write-table, from: sums, table: game.sums, mode: upsert}
          checks: {type: audit, from: save, rules: [{expect: n > 9}]}
          live: {type: publish, from: checks}
        """;
    Files.writeString(project.resolve("pipelines/game.yaml"), pipeline);
    Outcome refused = tarn("run", "game");
    assertThat(refused.status()).isEqualTo(3);
    assertThat(refused.err()).contains("run game again").doesNotContain("tarn publish");

    Files.writeString(project.resolve("pipelines/game.yaml"), pipeline.replace("> 9", "> 0"));
    assertThat(tarn("run", "game").out())
        .contains("watermark end of time", "1 too late", "kept in kept.game_sums_too_late");
  }

  @Test
  void aStreamIsPrintedUnderOneHeaderAsItGrows() {
    String query = "SELECT STREAM id FROM generate('orders', rate => 10) LIMIT 3";

    assertThat(tarn("sql", "--format", "csv", query).out()).isEqualTo("id\n1\n2\n3\n");
    assertThat(tarn("sql", query).out().lines().map(String::strip))
        .containsExactly("id", "bigint", "──────", "1", "2", "3", "The stream ended after 3 rows.");
  }

  @Test
  void healthAdvisesAndRelocateSaysWhatMoved() throws IOException {
    tarn(
        "sql",
        "CREATE TABLE a.u (id int); CREATE TABLE a.t (id int);"
            + "INSERT INTO a.t VALUES (1);".repeat(5));
    assertThat(tarn("health").out())
        .contains(
            "a.t: 5 of its 5 data files are small",
            "  Compact: CALL rewrite_data_files('a.t')\n",
            "a.u: needs no maintenance.");
    assertThat(tarn("health", "a.tt").status()).isEqualTo(2);

    assertThat(tarn("relocate").out()).isEqualTo("Every table records where it lies already.\n");
    project = Files.move(project, project.resolveSibling("moved"));
    assertThat(tarn("relocate").out())
        .startsWith("Relocated 2 tables to ")
        .endsWith(": a.t, a.u.\n");
  }

  @Test
  void aPipelineIsTriedOnABranchAndMerged() {
    assertThat(tarn("run", "--branch", "dev").err()).contains("There is no branch or tag dev");
    assertThat(tarn("branch", "dev").out())
        .isEqualTo("Creates the branch dev at main, across 0 tables.\n");
    assertThat(tarn("run", "--branch", "dev").status()).isZero();
    assertThat(tarn("branch").out()).isEqualTo("main  0 tables\ndev   1 table\n");
    assertThat(tarn("log", "shop.big", "--branch", "dev").out()).contains("(dev)");
    assertThat(tarn("sql", "FROM shop.big").err()).contains("It is on dev");

    // The guard against running twice is each branch's own, and the merge knows the batch again.
    assertThat(tarn("run", "-b", "dev").out()).contains("already holds");
    assertThat(tarn("run").out()).doesNotContain("already holds");
    tarn("sql", "-b", "dev", "UPDATE shop.big SET name = 'x' WHERE id = 3");
    assertThat(tarn("run", "-b", "dev", "--param", "least=10").status()).isZero();
    assertThat(tarn("branch", "--delete", "dev").status()).isEqualTo(2);
    assertThat(tarn("merge", "dev", "--dry-run").err()).contains("nothing was changed");
    assertThat(tarn("merge", "dev").out())
        .isEqualTo("Merges dev into main: shop.big inserts 2 rows, updates 0 and deletes 1.\n");
    assertThat(tarn("run", "--param", "least=10").out()).contains("already holds");
    assertThat(tarn("sql", "--format", "csv", "SELECT id FROM shop.big ORDER BY id").out())
        .isEqualTo("id\n1\n1\n2\n3\n");

    tarn("tag", "v1");
    assertThat(tarn("tag").out()).isEqualTo("v1  1 table\n");
    assertThat(tarn("branch", "-d", "v1").err()).contains("tarn tag --delete v1");
    assertThat(tarn("branch", "-d", "dev").status()).isZero();
  }

  @Test
  void logDrawsTheSnapshotsAndDiffComparesThem() {
    tarn("sql", "CREATE TABLE a.t (id int); INSERT INTO a.t VALUES (1), (2)");
    String first = tarn("log", "a.t").out().split(" +", -1)[1];
    tarn("sql", "INSERT INTO a.t VALUES (3); CALL rollback_to_snapshot('a.t', " + first + ")");
    tarn("sql", "INSERT OVERWRITE a.t VALUES (2), (4), (5)");
    assertThat(tarn("log", "a.t").out().replaceAll(" +\\d+  [-\\d]{10} [:\\d]{8}", ""))
        .isEqualTo(
            """
            ●  Replaced 2 rows with 3 rows  (main)
            ├─○  Appended 1 row  [rolled back]
            ●  Appended 2 rows
            """);
    assertThat(tarn("diff", "a.t", first, "main", "--format", "csv").out())
        .isEqualTo("id,_change_type\n1,DELETE\n4,INSERT\n5,INSERT\n");

    tarn("sql", "REPLACE TABLE a.t AS SELECT 2 AS id, 'x' AS v");
    assertThat(tarn("diff", "a.t", first, "main").out())
        .contains(
            "Added column v varchar\n\n",
            "-        1  null\n",
            "~        2  null → x\n",
            "(0 added · 1 updated · 1 removed; paired by id (guessed from its name))");
    assertThat(tarn("diff", "a.t", first, "main", "--key", "id", "--format", "csv").out())
        .endsWith("2,,UPDATE_BEFORE\n2,x,UPDATE_AFTER\n");
    assertThat(tarn("diff", "a.t", first, "mian"))
        .isEqualTo(
            new Outcome(2, "", "error: a.t has no branch or tag mian. Did you mean main?\n"));
    assertThat(tarn("log", "a.tt").err()).contains("There is no table a.tt.");
  }

  @Test
  void runThenQueryInEachFormat() {
    Outcome run = tarn("run", "main", "--param", "least=1");
    assertThat(run.err()).isEmpty();
    assertThat(run.out())
        .containsPattern("orders +3\n +big +2\n +save +2\nWrote 2 rows to shop.big");
    assertThat(tarn("sql", "FROM shop.big").out())
        .isEqualTo(
            """
                id  name             amount
            bigint  varchar   decimal(18,2)
            ──────  ────────  ─────────────
                 1  千秋              10.50
                 2  a,"b"\\nc           5.00
            (2 rows)
            """);
    assertThat(
            tarn(
                    "sql",
                    "--format",
                    "csv",
                    "SELECT 1; SELECT name, NULL AS no, '' AS empty FROM shop.big")
                .out())
        .isEqualTo("name,no,empty\n千秋,,\"\"\n\"a,\"\"b\"\"\nc\",,\"\"\n");
    assertThat(
            tarn("sql", "--format", "json", "-- first\nSELECT amount FROM shop.big LIMIT 1").out())
        .isEqualTo("{\"amount\":10.50}\n");
    assertThat(tarn("sql", "--format", "csv", "-f", "-").out()).isEqualTo("n\n7\n");
  }

  @Test
  void aSecondRunSaysThatItDidNothing() {
    tarn("run");
    assertThat(tarn("run").out()).contains("already holds", "--again");
    assertThat(tarn("run", "--again").out()).contains("Wrote 3 rows");
  }

  @Test
  void checkMarksTheMistake() throws IOException {
    assertThat(tarn("check")).isEqualTo(new Outcome(0, "pipelines/main.yaml: no problems\n", ""));
    Files.writeString(
        project.resolve("pipelines/main.yaml"), PIPELINE.replace("amount >", "amuont >"));
    String report =
        """
        pipelines/main.yaml:8: error: big: There is no column amuont. Did you mean amount?
                where: amuont > $least
                       ^^^^^^
        """;
    assertThat(tarn("check")).isEqualTo(new Outcome(2, report, ""));
    assertThat(tarn("run")).isEqualTo(new Outcome(2, "", report));
    assertThat(tarn("preview", "main", "save")).isEqualTo(new Outcome(2, "", report));
    assertThat(tarn("preview", "main", "orders", "-n", "1", "--format", "csv").out())
        .isEqualTo("id,name,amount\n1,千秋,10.50\n");
  }

  @Test
  void aFailedRunNamesItsNodeAndLine() throws IOException {
    Files.writeString(
        project.resolve("pipelines/main.yaml"),
        PIPELINE.replace("amount > $least", "CAST(name AS INT) > 0"));
    Outcome run = tarn("run");
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err())
        .startsWith("pipelines/main.yaml:5: error: big: Could not convert string '千秋'")
        .endsWith("No table was changed.\n");
  }

  @Test
  void previewWritesNothing() {
    assertThat(tarn("preview", "main", "save").out()).contains("千秋", "(3 rows)");
    assertThat(tarn("preview", "main", "big", "--sql").out()).contains("WHERE amount > (0)");
    assertThat(tarn("preview", "main", "bgi").err()).contains("Did you mean big?");
    assertThat(project.resolve("lake")).doesNotExist();
  }

  @Test
  void aScriptStopsAtItsFirstError() {
    Outcome outcome = tarn("sql", "SELECT 'one';\nSELECT error('two'); SELECT 'three'");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.out()).contains("one").doesNotContain("three");
    assertThat(outcome.err()).startsWith("line 2: error: two");
    assertThat(tarn("sql", "--format", "json", "SELECT error('first'); SELECT 1").status())
        .isEqualTo(1);
  }

  @Test
  void wrongUsageIsStatusTwoWithAHint() {
    assertThat(tarn("rnu"))
        .matches(outcome -> outcome.status() == 2 && outcome.err().contains("Did you mean run?"));
    assertThat(tarn("sql", "--fromat"))
        .matches(outcome -> outcome.status() == 2 && outcome.err().contains("--fromat"));
    assertThat(tarn("run", "mian"))
        .matches(outcome -> outcome.status() == 2 && outcome.err().contains("main"));
    assertThat(tarn("init", "x", "--sample", "shpo").err())
        .contains("Did you mean shop?")
        .doesNotContain("\tat ");
    assertThat(tarn("--debug", "nodes", "nope").err()).contains("\tat ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"init", "check", "preview", "run", "sql", "nodes"})
  void helpHasExamples(String command) {
    assertThat(tarn(command, "--help").out()).contains("Examples:", "tarn " + command);
    assertThat(tarn("--help").out()).contains("  " + command + " ");
  }

  @Test
  void onATerminalProgressIsDrawnAndErased() {
    interactive = true;
    assertThat(tarn("run").err())
        .contains("\u001B[?7l█", "█ 100%  3 rows", " s\u001B[?7h")
        .endsWith("\r\u001B[K");
  }

  @Test
  void withoutACommandTheIdeOpens() {
    tarn();
    tarn("open", "data");
    assertThat(opened).containsExactly(Optional.of(project), Optional.of(project.resolve("data")));
  }

  @Test
  void theManualsReferenceIsCurrent() throws IOException {
    assertThat(Files.readString(Path.of("../docs/nodes.md")))
        .as("Renew it with: ./tarn nodes --markdown > docs/nodes.md")
        .isEqualTo(tarn("nodes", "--markdown").out());
  }

  @Test
  void aRefusedRunIsInspectedMendedAndPublished() {
    assertThat(tarn("init", "audited", "--sample", "deliveries").status()).isZero();
    project = project.resolve("audited");
    assertThat(tarn("publish").err()).contains("No staged run is waiting");

    Outcome refused = tarn("run", "--param", "day=tuesday");

    assertThat(refused.status()).isEqualTo(3);
    assertThat(refused.out())
        .containsPattern("2 ✗ FAIL  amount >= 0 +4 of 126 rows fail")
        .contains("-73.75");
    assertThat(refused.err()).contains("tarn publish audit_orders_1");
    assertThat(tarn("audit").out()).containsPattern("audit_orders_1 +failed");
    assertThat(tarn("audit", "--rows", "4", "--format", "csv").out())
        .endsWith(",999,paid,42.38\n")
        .hasLineCount(2);
    assertThat(tarn("audit", "--rows", "1").err()).contains("has no failing rows");
    assertThat(tarn("audit", "--again").status()).isEqualTo(3);
    assertThat(tarn("sql", "CALL publish_staged('audit_orders_1')").status()).isEqualTo(3);
    assertThat(tarn("merge", "audit_orders_1").err()).contains("tarn publish");

    tarn(
        "sql",
        "--branch",
        "audit_orders_1",
        "DELETE FROM shop.orders WHERE amount < 0 OR status = 'payed' OR customer_id = 999");

    assertThat(tarn("publish").out()).contains("Published shop.orders and shop.customers to main.");
    assertThat(tarn("sql", "--format", "csv", "SELECT count(*) AS n FROM shop.orders").out())
        .isEqualTo("n\n119\n");
    assertThat(tarn("render", "audit", "-o", project.resolve("run.svg").toString()).status())
        .isZero();
    assertThat(project.resolve("run.svg")).content(UTF_8).contains("119 rows checked");
    assertThat(tarn("discard", "audit_orders_1").err()).contains("published already");
  }
}
