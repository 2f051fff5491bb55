package dev.tarn.plugins.standard.topic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.topic.TopicInfo;
import dev.tarn.engine.trace.RunState;
import dev.tarn.plugins.standard.Streaming;
import dev.tarn.plugins.standard.TestProject;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TopicTest {
  private static final TableName TOPIC = TableName.parse("q.t");
  private static final String CONSUMER =
      """
      source: {type: read-topic, topic: q.t%s}
      out: {type: write-table, from: source, table: got.%s}
      """;
  private static final String IS_DENSE =
      """
      SELECT count(*), bool_and(_offset = within), bool_and(_sequence = overall), bool_and(_time >= before)
      FROM (SELECT *, row_number() OVER (PARTITION BY _partition ORDER BY _sequence) - 1 AS within,
        row_number() OVER (ORDER BY _sequence) - 1 AS overall,
        lag(_time) OVER (ORDER BY _sequence) AS before FROM q.t)
      """;

  @AutoClose TestProject project;
  Streaming streams;

  @BeforeEach
  void open(@TempDir Path folder) {
    project = new TestProject(folder);
    streams = new Streaming(project.workspace());
  }

  private static String producer(String query, String settings) {
    return """
    rows: {type: sql, query: "%s"}
    out: {type: write-topic, from: rows, topic: q.t%s}
    """
        .formatted(query, settings);
  }

  private void produce(String query, String settings) {
    RunState state = project.attempt(producer(query, settings), Map.of(), true);
    assertThat(state.status()).as("%s", state.failure()).isEqualTo(RunState.Status.DONE);
  }

  private void produce(int from, int to, String settings) {
    produce("SELECT range AS n, range %% 5 AS k FROM range(%d, %d)".formatted(from, to), settings);
  }

  private List<String> consume(String name, String settings, int batchRows) {
    streams.run(name, CONSUMER.formatted(settings, name), batchRows, _ -> {});
    return project.sql("SELECT n FROM got." + name + " ORDER BY n");
  }

  private String clean(boolean byKey, Duration tombstones) {
    return project
        .workspace()
        .maintain(new Maintenance.CleanTopic(TOPIC, byKey, tombstones), _ -> {}, new Cancellation())
        .sentence();
  }

  private TopicInfo info() {
    return TopicInfo.of(project.workspace().lake(), TOPIC);
  }

  private static List<String> numbers(int from, int to) {
    return IntStream.range(from, to).mapToObj(Integer::toString).toList();
  }

  @Test
  void aKeyKeepsItsPartitionAndItsOrderWhateverItsType() {
    produce(0, 20, ", key: [k], partitions: 3");
    produce("SELECT range AS n, (range % 5)::INTEGER AS k FROM range(20, 40)", "");
    assertThat(project.sql(IS_DENSE)).containsExactly("40|true|true|true");
    assertThat(
            project.sql("SELECT count(DISTINCT (k, _partition)), bool_and(n = _sequence) FROM q.t"))
        .containsExactly("5|true");
    // Iceberg's specification gives 2017239379 as the hash of 34.
    produce("SELECT 40 AS n, 34 AS k", "");
    assertThat(project.sql("SELECT _partition FROM q.t WHERE k = 34"))
        .containsExactly("" + 2017239379 % 3);
    assertThat(project.plan(producer("SELECT 1 AS k", ", partitions: 4")).problems())
        .anySatisfy(problem -> assertThat(problem.message()).contains("3 partitions by k"));
  }

  @Test
  void producersThatRaceLeaveNoGapAndNoOffsetTwice() {
    String yaml =
        """
        made: {type: generate, rows: 30, seed: %d}
        out: {type: write-topic, from: made, topic: q.t, key: [customer_id], partitions: 3}
        """;
    String stepwise = "tarn: 1\ncheckpoint: step\nnodes:\n" + yaml.indent(2);
    IntStream.of(1, 2)
        .mapToObj(
            seed ->
                CompletableFuture.runAsync(
                    () -> streams.run("p" + seed, stepwise.formatted(seed), 6, _ -> {}),
                    Thread::startVirtualThread))
        .toList()
        .forEach(CompletableFuture::join);
    streams.run("p1", stepwise.formatted(1));
    assertThat(project.sql(IS_DENSE)).containsExactly("60|true|true|true");
  }

  @Test
  void consumersHaveTheirOwnPositionsAndLag() {
    produce(0, 10, ", partitions: 2");
    assertThat(consume("a", "", 3)).isEqualTo(numbers(0, 10));
    produce(10, 16, "");
    project.sql("CALL rewrite_data_files('q.t', options => map('rewrite-all', 'true'))");
    project.sql(
        "CALL expire_snapshots('q.t', older_than => TIMESTAMP '2999-01-01', retain_last => 1)");
    assertThat(consume("b", "", 100)).isEqualTo(numbers(0, 16));
    TopicInfo topic = info();
    assertThat(
            topic.consumers().stream().map(each -> each.name() + each.offsets() + topic.lag(each)))
        .containsExactly("a.source[5, 5]6", "b.source[8, 8]0");
    assertThat(consume("a", "", 4)).isEqualTo(numbers(0, 16));
  }

  @Test
  void aConsumerStartsAtOffsetsAtATimeOrAtTheEnd() {
    produce(0, 6, ", partitions: 2");
    produce(6, 8, "");
    String time = project.sql("SELECT max(_time) FROM q.t").getFirst();
    assertThat(consume("a", ", offsets: [3, 1]", 2)).containsExactly("3", "5", "6", "7");
    assertThat(consume("b", ", start: '" + time + "'", 2)).containsExactly("6", "7");
    assertThat(consume("c", ", start: latest", 2)).isEmpty();
    produce(8, 9, "");
    assertThat(consume("c", ", start: latest", 2)).containsExactly("8");
    assertThat(streams.failure("d", CONSUMER.formatted(", offsets: [1, 2, 3]", "d")))
        .contains("2 partitions");
  }

  @Test
  void aConsumerBehindRetentionIsToldAndGoesOnOnlyIfAsked() {
    produce(0, 4, ", partitions: 2");
    consume("a", "", 9);
    produce(4, 8, "");
    produce(8, 10, ", retention: 0s");
    assertThat(info().marks().starts()).containsExactly(4L, 4L);
    assertThat(info().state(info().consumers().getFirst())).isEqualTo("lost 4 rows to retention");
    assertThat(streams.failure("a", CONSUMER.formatted("", "a")))
        .contains("offsets 2 to 3 of partition 0", "if-behind: skip");
    assertThat(streams.run("a", CONSUMER.formatted(", if-behind: skip", "a")).notes())
        .anySatisfy(note -> assertThat(note).contains("offsets 2 to 3 of partition 1"));
    assertThat(project.sql("SELECT n FROM got.a ORDER BY n"))
        .containsExactly("0", "1", "2", "3", "8", "9");
    assertThat(consume("b", "", 9)).containsExactly("8", "9");
    assertThat(streams.failure("c", CONSUMER.formatted(", start: '2020-01-01'", "c")))
        .contains("Retention has removed");
  }

  @Test
  void retentionBySizeKeepsTheNewestRowsAlsoOfAMergedFile() {
    for (int i = 0; i < 4; i++) {
      produce(i * 1000, i * 1000 + 1000, ", partitions: 2");
    }
    project.sql("CALL rewrite_data_files('q.t', options => map('rewrite-all', 'true'))");
    project.sql(
        "ALTER TABLE q.t SET TBLPROPERTIES ('tarn.topic.retention-size' = '%dB')"
            .formatted(info().bytes() / 4));
    assertThat(clean(false, Duration.ZERO)).contains("past its retention");
    long first = info().marks().first();
    assertThat(first).isBetween(2990L, 3010L);
    assertThat(project.sql("SELECT min(n), count(*), bool_and(_offset = n // 2) FROM q.t"))
        .containsExactly(first + "|" + (4000 - first) + "|true");
  }

  @Test
  void compactionKeepsEachKeysLatestRowAtItsOffset() {
    produce(0, 10, ", key: [k], partitions: 2");
    consume("slow", "", 99);
    produce(10, 2000, "");
    produce("SELECT 2000 AS n, 0 AS k, true AS _tombstone", "");
    List<String> latest = project.sql("FROM q.t WHERE n > 1995 ORDER BY n");
    assertThat(clean(true, Duration.ofDays(1)))
        .isEqualTo("q.t lost 1,996 replaced or deleted rows.");
    assertThat(project.sql("FROM q.t ORDER BY n")).isEqualTo(latest);
    assertThat(consume("a", "", 2)).isEqualTo(numbers(1996, 2001));
    assertThat(clean(true, Duration.ZERO)).contains("1 replaced or deleted row");
    assertThat(clean(true, Duration.ZERO)).contains("no rows to remove");
    assertThat(streams.failure("slow", CONSUMER.formatted("", "slow"))).contains("tombstones");
    produce(2001, 2002, "");
    assertThat(consume("a", "", 2)).isEqualTo(numbers(1996, 2002));
    assertThat(consume("b", "", 1)).containsExactly("1996", "1997", "1998", "1999", "2001");
    assertThat(info().marks().ends().stream().mapToLong(Long::longValue).sum()).isEqualTo(2002);
  }

  @Test
  void aWithdrawnKeyBecomesATombstoneAndAnUpdateOnlyItsNewRow() {
    String yaml =
        """
        source: {type: read-table, table: s.t, follow: true, key: [k]}
        out: {type: write-topic, from: source, topic: q.t}
        """;
    project.sql("CREATE TABLE s.t AS SELECT range AS k, 0 AS n FROM range(2)");
    streams.run("p", yaml);
    project.sql("UPDATE s.t SET n = 1 WHERE k = 0; DELETE FROM s.t WHERE k = 1");
    streams.run("p", yaml);
    assertThat(project.sql("SELECT _offset, k, n, _tombstone FROM q.t ORDER BY 1"))
        .containsExactly("0|0|0|false", "1|1|0|false", "2|0|1|false", "3|1|0|true");
  }

  /** Of three partitions, two have rows: one from second 100 on, and later one from second 1 on. */
  private List<Long> watermarks(String name, String settings, int batchRows) {
    List<Long> seconds = new ArrayList<>();
    streams.run(
        name,
        CONSUMER.formatted(", event-time: ts" + settings, name),
        batchRows,
        step -> {
          Watermarks moves = step.flow(PortRef.main("source")).watermarks();
          for (int place = 1; place <= moves.extent(); place++) {
            seconds.add(Math.max(-1, moves.before(place) / 1_000_000));
          }
        });
    return seconds;
  }

  @Test
  void aPartitionWithABacklogHoldsTheWatermarkAndAnEmptyOneDoesNot() {
    produce(
        "SELECT if(n < 100, 3, 1) AS k, n, make_timestamp(n * 1000000) AS ts FROM unnest([100, 101,"
            + " 102, 1, 2, 3, 4]) AS v(n)",
        ", key: [k], partitions: 3");
    assertThat(project.sql("SELECT count(DISTINCT _partition) FROM q.t")).containsExactly("2");
    assertThat(watermarks("a", "", 100)).containsExactly(-1L, -1L, -1L, -1L, 2L, 3L, 102L);
    assertThat(watermarks("b", "", 2)).containsExactly(-1L, -1L, -1L, -1L, 2L, 3L, 102L);
    assertThat(watermarks("c", ", idle-after: 1h", 3))
        .containsExactly(-1L, -1L, -1L, -1L, 2L, 3L, 4L);
  }

  @Test
  void nothingElseChangesATopicsRows() {
    produce(0, 4, "");
    for (String statement :
        List.of(
            "INSERT INTO q.t (n) VALUES (1)",
            "DELETE FROM q.t WHERE n = 1",
            "UPDATE q.t SET n = 0")) {
      assertThatThrownBy(() -> project.sql(statement)).hasMessageContaining("q.t is a topic");
    }
    project.sql("ALTER TABLE q.t CREATE BRANCH dev");
    new Streaming(project.workspace().on("dev")).run("p", producer("SELECT 7 AS n", ""));
    produce(4, 5, "");
    assertThatThrownBy(() -> project.sql("CALL merge_branch('dev')"))
        .hasMessageContaining("q.t is a topic");
    assertThat(project.sql(IS_DENSE)).containsExactly("5|true|true|true");
  }

  @Test
  void aRollbackPastAConsumerIsRefused() {
    produce(0, 2, "");
    String before = project.sql("SELECT snapshot_id FROM q.t.refs").getFirst();
    consume("a", "", 9);
    produce(2, 4, "");
    consume("b", "", 9);
    project.sql("CALL rollback_to_snapshot('q.t', %s)".formatted(before));
    produce(5, 9, "");
    assertThat(consume("a", "", 9)).containsExactly("0", "1", "5", "6", "7", "8");
    assertThat(streams.failure("b", CONSUMER.formatted("", "b"))).contains("rolled back");
  }

  @Test
  void aConsumerWaitsForItsTopicAndTakesOnlyWhatItAsksFor() {
    project.write(
        "pipelines/p.yaml",
        TestProject.document(producer("SELECT 1::BIGINT AS n, 1::BIGINT AS k", "")).text());
    assertThat(streams.failure("a", CONSUMER.formatted("", "a"))).contains("does not exist yet");
    streams.follow(
        "a",
        CONSUMER.formatted(", start: latest", "a"),
        step -> {
          if (step.number() == 1) {
            produce(0, 50, "");
          }
          return Streaming.rows(step, "source") > 0;
        });
    assertThat(project.sql("SELECT count(*) FROM got.a")).containsExactly("50");
    List<Long> lags = new ArrayList<>();
    streams.run(
        "b",
        CONSUMER.formatted("", "b"),
        20,
        step -> lags.add(step.gauges("source").get(Gauge.LAG_ROWS)));
    assertThat(lags).containsExactly(30L, 10L, 0L);
  }
}
