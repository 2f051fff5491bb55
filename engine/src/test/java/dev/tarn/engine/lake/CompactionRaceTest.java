package dev.tarn.engine.lake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.compute.Database;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.TableMerge.Way;
import dev.tarn.engine.table.TableWrite;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A compaction and other writers, each committing while the other is at work. */
class CompactionRaceTest extends CompactionFixture {
  private static final int KEYS = 50;

  /** Stages {@code ours}, and runs {@code theirs} just before it commits. */
  private void race(String ours, Runnable theirs) {
    sql(
        "BEGIN; " + ours + "; SELECT 'race'; COMMIT",
        line -> {
          if (line.equals("race")) {
            theirs.run();
          }
        });
  }

  @ParameterizedTest
  @EnumSource
  void rowsDeletedAndAddedDuringACompactionStaySo(Way way) throws IOException {
    create(way, "");
    insert(1, 4);
    race(
        call(ALL),
        () -> sql("DELETE FROM shop.t WHERE id = 2; INSERT INTO shop.t VALUES (4, 0, 'new')"));
    assertThat(sql("SELECT id FROM shop.t ORDER BY id")).containsExactly("1", "3", "4");
    assertRows(rows());
    assertThat(info().ancestry().getFirst().operation()).isEqualTo("replace");
    assertThat(
            count("table_changes('shop.t', %s, 'main')".formatted(info().ancestry().get(1).id())))
        .isZero();
    assertNoStrayFiles();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          POSITIONS | ""
          VECTORS   | sort_order => 'v, g DESC',
          EQUALITY  | sort_order => 'zorder(g, id)',
          POSITIONS | sort_order => 'g',
          EQUALITY  | ""
          """)
  void newerDeletesFollowTheirRowsAcrossFilesOrdersAndPartitions(Way way, String order) {
    create(way, "");
    insert(0, 2000);
    insert(2000, 2100);
    AtomicInteger step = new AtomicInteger();
    Runnable change =
        () -> {
          sql("DELETE FROM shop.t WHERE id %% 13 = %s".formatted(step.incrementAndGet()));
          upsert(1001 * (step.get() - 1), "new");
        };
    change.run();
    for (int round = 0; round < 2; round++) {
      List<String> expected = new ArrayList<>();
      race(
          call(order + "options => map('rewrite-all', 'true', 'target-file-size-bytes', '1500')"),
          () -> {
            change.run();
            expected.addAll(rows());
          });
      assertThat(rows().stream().sorted().toList())
          .isEqualTo(expected.stream().sorted().toList())
          .isEqualTo(icebergRows().stream().sorted().toList());
      assertThat(info().ancestry().getFirst().count("added-position-deletes")).isPositive();
      assertThat(info().ancestry().getFirst().count("added-data-files")).isGreaterThan(1);
      if (round == 0) {
        sql("ALTER TABLE shop.t ADD PARTITION FIELD bucket(3, id)");
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void aWriterWhoseFilesWereCompactedFindsItsRowsAgain(Way way) throws IOException {
    create(way, "PARTITIONED BY (g)");
    insert(0, 4);
    insert(0, 4);
    Runnable sort = () -> compact("sort_order => 'id DESC', " + ALL);
    race("DELETE FROM shop.t WHERE id = 0; UPDATE shop.t SET v = 'new' WHERE id = 2", sort);
    try (LakeTransaction transaction = begin()) {
      stage(transaction, UPSERT, "SELECT 1 AS id, 1 AS g, 'up' AS v");
      sort.run();
      transaction.commit();
    }
    assertRows(List.of("1|1|up", "2|0|new", "2|0|new", "3|1|old", "3|1|old"));
    try (LakeTransaction transaction = begin()) {
      stage(
          transaction,
          new TableWrite(TABLE, TableWrite.Mode.REPLACE_PARTITIONS, List.of(), Map.of()),
          "SELECT 5 AS id, 1 AS g");
      sort.run();
      transaction.commit();
    }
    assertRows(List.of("2|0|new", "2|0|new", "5|1|null"));
    assertNoStrayFiles();
  }

  @Test
  void anOverwriteDoesNotMindACompaction() {
    create(Way.POSITIONS, "");
    insert(0, 4);
    race("INSERT OVERWRITE shop.t VALUES (9, 1, 'new')", () -> compact(ALL));
    assertRows(List.of("9|1|new"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "DELETE FROM shop.t WHERE id < 3",
        "INSERT OVERWRITE shop.t VALUES (9, 1, 'new')",
        "CALL rewrite_data_files('shop.t', " + ALL + ")",
        "CALL set_current_snapshot('shop.t', ref => 'before')",
        "ALTER TABLE shop.t DROP COLUMN g; ALTER TABLE shop.t ADD COLUMN g int; DELETE FROM shop.t"
            + " WHERE id = 1",
        "ALTER TABLE shop.t SET TBLPROPERTIES ('format-version' = '3'); DELETE FROM shop.t WHERE id"
            + " = 1"
      })
  void aCompactionChangesNoRowWhateverHappensMeanwhile(String theirs) throws IOException {
    create(Way.POSITIONS, "");
    insert(0, 3);
    insert(3, 6);
    sql("ALTER TABLE shop.t CREATE TAG before; DELETE FROM shop.t WHERE id = 4");
    List<String> expected = new ArrayList<>();
    race(
        call(ALL),
        () -> {
          sql(theirs);
          expected.addAll(rows());
        });
    assertRows(expected);
    assertNoStrayFiles();
  }

  @ParameterizedTest
  @EnumSource(names = {"EQUALITY", "VECTORS"})
  void aTransactionsOwnRowsSurviveItsCompactionAfterALostRace(Way way) throws IOException {
    create(way, "");
    insert(0, 2);
    try (LakeTransaction transaction = begin()) {
      stage(transaction, UPSERT, "FROM (VALUES (1, 1, 'ours'), (2, 0, 'ours')) AS t(id, g, v)");
      transaction.maintain(
          Maintenance.Compact.of(TABLE, Map.of("rewrite-all", "true")), Map.of(), _ -> {});
      insert(5, 6);
      transaction.commit();
    }
    assertRows(List.of("0|0|old", "1|1|ours", "2|0|ours", "5|1|old"));
    if (way == Way.VECTORS) {
      assertThat(lineage()).map(line -> line.split("\\|", -1)[1]).doesNotHaveDuplicates();
    }
  }

  @Test
  void aRewriteOfDeletesLosesNoneThatCameMeanwhile() {
    create(Way.POSITIONS, "");
    insert(0, 6);
    sql("DELETE FROM shop.t WHERE id = 0; DELETE FROM shop.t WHERE id = 1");
    String rewrite = "CALL rewrite_position_delete_files('shop.t', " + ALL + ")";
    race(rewrite, () -> sql("DELETE FROM shop.t WHERE id = 2"));
    sql("DELETE FROM shop.t WHERE id = 3");
    race("DELETE FROM shop.t WHERE id = 4", () -> sql(rewrite));
    assertRows(List.of("5|1|old"));
  }

  /** Upserts one key after another, as a process of its own, until it gets any input. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    try (Database database =
            Database.open(ZoneOffset.UTC, folder.resolveSibling("spill2"), Optional.empty());
        Session session = database.session(new Cancellation());
        Lake lake = Lake.open(folder)) {
      for (int i = 0; System.in.available() == 0; i++) {
        String query = "SELECT %s AS id, %s AS g, 'new' AS v".formatted(key(i), i);
        try (LakeTransaction transaction = lake.begin(lake.view(), session)) {
          transaction.write(UPSERT, session.describe(query), query, Map.of());
          transaction.commit();
        }
        System.out.println(i);
      }
    }
  }

  /** Every other change is of one hot key, whose file it empties. */
  private static int key(int change) {
    return change % 2 == 0 ? 0 : change % KEYS;
  }

  @ParameterizedTest
  @EnumSource(names = {"POSITIONS", "COPIES"})
  void compactionsAndASteadyWriterInAnotherProcessBothGetThrough(Way way) throws Exception {
    create(way, "");
    insert(0, KEYS);
    Process writer =
        process(CompactionRaceTest.class)
            .redirectError(temporary.resolve("errors").toFile())
            .start();
    List<String> commits = new ArrayList<>();
    try (BufferedReader output = writer.inputReader(UTF_8)) {
      for (String order :
          List.of("", "sort_order => 'id DESC', ", "", "sort_order => 'zorder(id, g)', ")) {
        long head = scan().snapshot().orElseThrow();
        while (scan().snapshot().orElseThrow() == head && writer.isAlive()) {
          commits.add(output.readLine());
        }
        compact(order + ALL);
      }
      writer.outputWriter(UTF_8).append('\n').close();
      output.lines().forEach(commits::add);
      assertThat(writer.waitFor()).as(Files.readString(temporary.resolve("errors"))).isZero();
    } finally {
      writer.destroyForcibly();
    }
    List<String> expected = new ArrayList<>();
    IntStream.range(0, KEYS).forEach(id -> expected.add(id + "|" + id % 2 + "|old"));
    IntStream.range(0, commits.size())
        .forEach(i -> expected.set(key(i), key(i) + "|" + i + "|new"));
    assertRows(expected);
    assertThat(count("shop.t.snapshots WHERE operation = 'replace'")).isEqualTo(4);
    assertNoStrayFiles();
  }
}
