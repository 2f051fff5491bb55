package dev.tarn.installer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A stream in a real process, killed again and again. */
final class CrashTest {
  private static final int KILLS = 6;
  private static final List<String> TABLES = List.of("a.orders", "a.panes", "a.totals", "a.pairs");
  private static final String PIPELINE =
      """
      tarn: 1
      checkpoint: step
      nodes:
        orders: {type: generate, rows: 6000, keys: 40, disorder: 20s, delay: 5s}
        all: {type: write-table, from: orders, table: a.orders}
        visits: {type: window, from: orders, window: session, gap: 1s, by: [customer_id], compute: {n: count(*), middle: median(amount)}, early: {count: 5}}
        log: {type: changelog, from: visits}
        timeless: {type: select, from: log, drop: [_at]}
        panes: {type: write-table, from: timeless, table: a.panes}
        sums: {type: aggregate, from: orders, by: [customer_id], compute: {total: sum(amount)}}
        totals: {type: write-table, from: sums, table: a.totals, mode: upsert}
        joined: {type: join, from: [visits, sums], match: visits.customer_id = sums.customer_id}
        pairs: {type: write-table, from: joined, table: a.pairs, mode: upsert, key: [customer_id, window_start, window_end]}
      """;

  @TempDir Path folder;

  @Test
  void aStreamThatIsKilledAtRandomEndsWithTheTablesOfAnUnbrokenOne()
      throws IOException, InterruptedException {
    Path unbroken = project("unbroken");
    assertThat(start(unbroken, "--drain").waitFor()).isZero();

    Path broken = project("broken");
    Random random = new Random(7);
    try (Lake lake = Lake.open(broken.resolve("lake"))) {
      for (int kill = 0; kill < KILLS; kill++) {
        Map<String, String> before = lake.notes("");
        Process run = start(broken, "--batch-rows", Integer.toString(50 + random.nextInt(100)));
        while (run.isAlive() && lake.notes("").equals(before)) {
          LockSupport.parkNanos(5_000_000);
        }
        // Somewhere in one of the next few steps or their commits.
        LockSupport.parkNanos(random.nextLong(400_000_000));
        assertThat(run.isAlive()).as(Files.readString(broken.resolve("log"))).isTrue();
        run.destroyForcibly().waitFor();
        assertThat(
                rows(
                    broken,
                    "SELECT (SELECT sum(amount) FROM a.orders) = (SELECT sum(total) FROM"
                        + " a.totals)"))
            .as("the tables are of one checkpoint")
            .containsExactly(List.of("true"));
      }
    }
    assertThat(start(broken, "--drain").waitFor()).isZero();
    for (String table : TABLES) {
      String query = "FROM " + table + " ORDER BY ALL";
      assertThat(rows(broken, query)).as(table).isNotEmpty().isEqualTo(rows(unbroken, query));
    }
  }

  private Path project(String name) throws IOException {
    Path project = Project.create(folder.resolve(name)).folder();
    Files.writeString(project.resolve("pipelines/main.yaml"), PIPELINE);
    return project;
  }

  private static Process start(Path project, String... options) throws IOException {
    List<String> arguments = new ArrayList<>(List.of("run", "main"));
    arguments.addAll(List.of(options));
    return DistributionTest.command(List.of(), arguments)
        .directory(project.toFile())
        .redirectErrorStream(true)
        .redirectOutput(project.resolve("log").toFile())
        .start();
  }

  private static List<List<String>> rows(Path project, String query) {
    List<List<String>> rows = new ArrayList<>();
    try (Workspace workspace = Workspace.open(Project.open(project), NodeTypes.installed())) {
      workspace.sql(query, (result, _) -> result.forEachText(rows::add), new Cancellation());
    }
    return rows;
  }
}
