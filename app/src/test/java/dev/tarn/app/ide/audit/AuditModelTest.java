package dev.tarn.app.ide.audit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.lake.IcebergReader;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.AuditReport.State;
import dev.tarn.engine.trace.RunState;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Main, as Iceberg's own reader sees it, against a plain map. */
class AuditModelTest extends AuditedLake {
  private final Map<Integer, Integer> main = new TreeMap<>();
  private int nextId;

  /** Runs touch different keys, so that none conflicts, and may be published in any order. */
  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void mainHoldsExactlyWhatPassed(int format) {
    Random random = new Random(format);
    sql(
        "CREATE TABLE shop.orders (id int, amount int) TBLPROPERTIES ('format-version' = '"
            + format
            + "')");
    Map<String, Map<Integer, Integer>> waiting = new LinkedHashMap<>();
    for (int turn = 0; turn < 16; turn++) {
      int choice = random.nextInt(waiting.isEmpty() ? 4 : 8);
      if (choice < 3) {
        Map<Integer, Integer> rows =
            new TreeMap<>(Map.of(nextId, random.nextInt(9) - 6, nextId + 1, 1));
        nextId += 2;
        if (choice == 0) {
          main.keySet().stream()
              .filter(id -> waiting.values().stream().noneMatch(other -> other.containsKey(id)))
              .findFirst()
              .ifPresent(id -> rows.put(id, 100 + nextId));
        }
        AuditReport report =
            run(values(rows), choice == 0 ? "mode: upsert, key: id" : "").audit().orElseThrow();
        boolean isSound = Collections.min(rows.values()) >= 0;
        assertThat(report.state()).isEqualTo(isSound ? State.PUBLISHED : State.FAILED);
        if (isSound) {
          main.putAll(rows);
        } else {
          waiting.put(report.branch(), rows);
        }
      } else if (choice == 3) {
        sql(
            "INSERT INTO shop.orders VALUES ("
                + nextId
                + ", 2); CALL rewrite_data_files('shop.orders', options => map('rewrite-all',"
                + " 'true'))");
        main.put(nextId++, 2);
      } else {
        String branch = List.copyOf(waiting.keySet()).get(random.nextInt(waiting.size()));
        Map<Integer, Integer> rows = waiting.remove(branch);
        if (choice == 4) {
          audits().discard(branch, new Cancellation());
        } else {
          sql("CALL expire_snapshots('shop.orders', older_than => now())");
          sqlOn(branch, "UPDATE shop.orders SET amount = -amount WHERE amount < 0");
          assertThat(audits().publish(branch, new Cancellation()).state())
              .isEqualTo(State.PUBLISHED);
          rows.forEach((id, amount) -> main.put(id, Math.abs(amount)));
        }
      }
      assertMain();
    }
  }

  @Test
  void runsBesideASteadyWriterLoseNothing() {
    stage("(0, 0)");
    main.put(0, 0);
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              for (int id = 100; id < 106; id++) {
                project
                    .workspace()
                    .sql(
                        "INSERT INTO shop.orders VALUES (" + id + ", 1)",
                        (_, _) -> {},
                        new Cancellation());
              }
            },
            Thread::startVirtualThread);
    for (int id = 1; !writer.isDone(); id++) {
      RunState run = run("(" + -id + ", 1)", "");
      assertThat(run.status()).as(run.describe()).isEqualTo(RunState.Status.DONE);
      main.put(-id, 1);
    }
    writer.join();
    IntStream.range(100, 106).forEach(id -> main.put(id, 1));

    assertMain();
    assertThat(sql("SELECT name FROM shop.orders.refs")).containsExactly("main");
  }

  private void assertMain() {
    try (IcebergReader reader = IcebergReader.open(folder.resolve("lake"))) {
      assertThat(reader.records("shop.orders"))
          .map(row -> Map.entry((Integer) row.getField("id"), (Integer) row.getField("amount")))
          .containsExactlyInAnyOrderElementsOf(main.entrySet());
    }
  }

  private static String values(Map<Integer, Integer> rows) {
    return rows.entrySet().stream()
        .map(row -> "(" + row.getKey() + ", " + row.getValue() + ")")
        .collect(joining(", "));
  }
}
