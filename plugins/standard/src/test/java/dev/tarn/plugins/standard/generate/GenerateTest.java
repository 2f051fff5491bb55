package dev.tarn.plugins.standard.generate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.stream.state.Bench;
import dev.tarn.engine.trace.RunState;
import dev.tarn.plugins.standard.TestProject;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GenerateTest {
  @AutoClose TestProject project;

  @BeforeEach
  void open(@TempDir Path folder) {
    project = new TestProject(folder);
  }

  private void run(String settings, String table, boolean reset, int batchRows) {
    RunState state =
        project.stream(
            """
            made: {type: generate, %s}
            out: {type: write-table, from: made, table: %s}
            """
                .formatted(settings, table),
            false,
            reset,
            batchRows);
    assertThat(state.status()).as(state.describe()).isEqualTo(RunState.Status.DONE);
  }

  @Test
  void neitherStepsNorRestartsChangeTheRows() {
    String orders = "seed: 7, skew: 30%, disorder: 2s, rows: ";
    run(orders + 40, "t.cut", true, 7);
    run(orders + 40, "t.cut", false, 7);
    run(orders + 100, "t.cut", false, 33);
    run(orders + 100, "t.whole", true, 1000);
    assertThat(project.sql("FROM t.cut ORDER BY id"))
        .hasSize(100)
        .isEqualTo(project.sql("FROM t.whole ORDER BY id"));
  }

  @Test
  void keysSkewAndDisorderAreAsAsked() {
    run(
        "data: clicks, rows: 20000, rate: 10, keys: 200, skew: 40%, disorder: 3s",
        "t.c", true, 1 << 20);
    assertThat(
            project.sql(
                """
                SELECT min(user_id), count(DISTINCT user_id), round(avg((user_id <= 2)::INT), 1),
                  min(late) BETWEEN 0 AND 5, max(late) BETWEEN 2995 AND 3000,
                  abs(corr(user_id, millis)) < 0.03, abs(corr(late, millis)) < 0.03
                FROM (SELECT *, 1767225600000 + (id - 1) * 100 - epoch_ms(ts) AS late FROM t.c)
                """))
        .containsExactly("1|200|0.4|true|true|true|true");
  }

  @Test
  void theWatermarkSeesTheTimesThatTheRowsHave() {
    Recipe recipe = new Recipe(new Dice(3), 7, 1, OptionalLong.empty(), 5_000_000_000L, -12_345);
    long from = (1L << 32) - 50;
    assertThat(
            project.sql(
                "SELECT %s FROM (%s) ORDER BY n"
                    .formatted(recipe.time(), recipe.dice().numbers(from, from + 100, "true"))))
        .isEqualTo(LongStream.range(from, from + 100).mapToObj(n -> "" + recipe.time(n)).toList());
  }

  @Test
  void nexmarkHasItsProportionsAndRefersToItsOwnRows() {
    project.run(
        """
        site: {type: generate, data: nexmark, rows: 10003}
        b: {type: write-table, from: site, table: n.bids}
        p: {type: write-table, from: site.people, table: n.people}
        a: {type: write-table, from: site.auctions, table: n.auctions}
        """);
    assertThat(
            project.sql(
                """
                SELECT (SELECT count(DISTINCT id) FROM n.people), (SELECT count(DISTINCT id) FROM n.auctions),
                  count(*), avg((auction IN (SELECT id FROM n.auctions))::INT) > 0.99,
                  avg((bidder IN (SELECT id FROM n.people))::INT) > 0.99,
                  round(avg((auction % 100 = 0)::INT), 1),
                  (SELECT bool_and(expires > dateTime AND reserve > initialBid) FROM n.auctions)
                FROM n.bids
                """))
        .containsExactly("201|602|9200|true|true|0.5|true");
  }

  @Test
  void aRunThatFollowsKeepsThePaceOfTheClock() {
    Operation made =
        project.plan("made: {type: generate, rate: 50, rows: 120}").node("made").operation();
    Bench bench =
        new Bench(null, project.path("state"), Map.of(), query -> query, _ -> true, _ -> {});
    Feed.Reader reader =
        ((Operation.Follow) made)
            .feed()
            .open(bench, new Feed.Terms(true, false, true, _ -> Optional.empty()));
    // The long gap is a pause, which is not made up.
    assertThat(
            LongStream.of(0, 1, 1_000, 2_000, 60_000)
                .map(millis -> reader.next(millis * 1000, 99).flows().get("").guess()))
        .containsExactly(1L, 0L, 50L, 50L, 1L);
    assertThat(reader.next(61_000_000, 10).supply()).isEqualTo(Feed.Supply.BACKLOG);
    assertThat(reader.next(61_000_000, 10).supply()).isEqualTo(Feed.Supply.SPENT);
  }
}
