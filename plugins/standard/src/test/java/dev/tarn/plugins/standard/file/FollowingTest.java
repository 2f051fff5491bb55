package dev.tarn.plugins.standard.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Saved;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.Test;

/** Files that change while a run goes on. The run's clock is the test's. */
class FollowingTest extends WatchingTest {
  private static final String CSV = rejecting("path: in/**/*.csv");
  private static final Instant AHEAD = Instant.parse("2200-01-01T00:00:00Z");
  private static final long SECOND = 1_000_000;

  private void write(String name, String text) {
    append(name, text.getBytes(UTF_8), AHEAD);
  }

  private static List<String> taken(FeedRuns runs) {
    return runs.rows.stream().map(row -> row.substring(0, row.indexOf(" at "))).toList();
  }

  private static void stepUntil(FeedRuns.Run run, long now, BooleanSupplier isDone) {
    Instant latest = Instant.now().plusSeconds(60);
    do {
      assertThat(Instant.now()).isBefore(latest);
      run.step(now, MANY);
      run.checkpoint();
    } while (!isDone.getAsBoolean());
  }

  @Test
  void laterFilesWaitForALastLineUntilItIsStill() {
    write("in/a.csv", "id,name\n1,ann\n2,b");
    write("in/b.csv", "id,name\n3,cy\n");
    try (FeedRuns runs = new FeedRuns(project, CSV)) {
      runs.run(
          false,
          false,
          run -> {
            assertThat(run.step(0, MANY)).isEqualTo(Feed.Supply.WAITING);
            write("in/a.csv", "o");
            run.step(SECOND / 2, MANY);
            run.step(2 * SECOND, MANY);
            run.checkpoint();
            assertThat(taken(runs)).containsExactly("1|ann");

            assertThat(run.step(5 * SECOND / 2, MANY)).isEqualTo(Feed.Supply.SPENT);
            run.checkpoint();
          });
      assertThat(taken(runs)).containsExactly("1|ann", "2|bo", "3|cy");
    }
  }

  @Test
  void aFileThatIsAlwaysInMidLineStarvesNoOther() {
    write("in/a.csv", "id,name\n1,a");
    write("in/b.csv", "id,name\n9,z\n");
    try (FeedRuns runs = new FeedRuns(project, CSV)) {
      runs.run(
          true,
          false,
          run -> {
            for (int second = 0; second < 4; second++) {
              write("in/a.csv", "\n1,a");
              run.step(second * SECOND, MANY);
            }
            run.checkpoint();
          });
      assertThat(taken(runs)).containsExactly("1|a", "1|a", "1|a", "1|a", "9|z");
    }
  }

  @Test
  void noticesNewFoldersAndGrowthOfFilesLongStill() {
    for (int file = 0; file < 400; file++) {
      append("in/%03d.csv".formatted(file), "id,name\n1,x\n");
    }
    try (FeedRuns runs = new FeedRuns(project, CSV)) {
      runs.run(
          true,
          false,
          run -> {
            stepUntil(run, 0, () -> runs.rows.size() == 400);
            Map<String, Saved> idle = run.checkpoint();
            run.step(SECOND, MANY);
            assertThat(run.checkpoint()).isEqualTo(idle);
            assertThat(idle.values()).allMatch(saved -> saved.text().length() < 500);

            write("in/000.csv", "2,y\n");
            stepUntil(run, SECOND, () -> runs.rows.size() == 401);
            write("in/day/new.csv", "id,name\n3,z\n");
            stepUntil(run, SECOND, () -> runs.rows.size() == 402);
          });
      assertThat(taken(runs)).endsWith("2|y", "3|z");
    }
  }

  @Test
  void aLargeFileIsReadAheadAcrossQuotedLineBreaks() {
    String row = "1,\"" + "long\r\n".repeat(20_000) + "\"\r\n";
    append(
        "in/a.csv", "id,name\n" + row.repeat(30) + "2,\"" + "x\n".repeat(800_000) + "\"\n3,a,b\n");
    run(CSV, 7);

    assertThat(
            project.sql(
                "SELECT id, count(*), min(length(name)), max(length(name)) FROM t.rows GROUP BY 1"
                    + " ORDER BY 1"))
        .containsExactly("1|30|120000|120000", "2|1|1600000|1600000");
    assertThat(project.sql("SELECT line FROM t.bad")).containsExactly("1400033");
  }
}
