package dev.tarn.engine.stream.state;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.compute.Database;
import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.StateTable;
import dev.tarn.engine.problem.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class KeyedRowsTest {
  private static final String NUMBERS = "SELECT range AS k, hash(range) AS v FROM range(%d, %d)";
  private static final KeyedRows.Limits TINY = new KeyedRows.Limits(4, 24, 1, 3, Duration.ZERO);

  @TempDir Path folder;
  private final Cancellation cancellation = new Cancellation();
  private Database database;
  private Session session;
  private Workshop workshop;

  /** A key of 0 is stored as NULL. */
  private record Row(int key, int value) {}

  @BeforeEach
  void open() {
    database = Database.open(ZoneOffset.UTC, folder.resolve("spill"), Optional.empty());
    session = database.session(cancellation);
    workshop = new Workshop(session);
  }

  @AfterEach
  void close() {
    session.close();
    database.close();
  }

  @Test
  void followsAListThroughChangesCheckpointsIndexesAndRestarts() {
    Random random = new Random(1);
    String shape = "SELECT 1 AS rowid, 1::BIGINT AS v";
    KeyedRows table = table(shape, Saved.NOTHING, TINY);
    List<Row> model = new ArrayList<>();
    for (int step = 0; step < 90; step++) {
      List<Integer> keys = random.ints(2, 0, 12).boxed().toList();
      String wanted = "SELECT nullif(unnest(" + keys + "), 0)";
      List<Row> found = model.stream().filter(row -> keys.contains(row.key())).toList();
      assertThat(rows(table.matching(wanted))).containsExactlyInAnyOrderElementsOf(found);
      switch (random.nextInt(8)) {
        case 0 -> {
          table.remove(wanted);
          model.removeAll(found);
        }
        case 1 -> {
          List<Row> even = found.stream().filter(row -> row.value() % 2 == 0).toList();
          assertThat(
                  rows(table.take(wanted, rows -> "FROM (" + rows + ") WHERE v % 2 = 0").query()))
              .containsExactlyInAnyOrderElementsOf(even);
          model.removeAll(even);
        }
        case 2 -> {
          int bound = step - random.nextInt(40);
          table.removeBelow("v", bound);
          model.removeIf(row -> row.value() < bound);
        }
        default -> {
          int now = step;
          List<Row> added =
              Stream.generate(() -> new Row(random.nextInt(12), now - random.nextInt(20)))
                  .limit(1 + random.nextInt(9))
                  .toList();
          String before = table.around(wanted);
          assertThat(rows(table.append(values(added)).query())).isEqualTo(added);
          assertThat(rows(before).stream().filter(row -> keys.contains(row.key())))
              .containsExactlyInAnyOrderElementsOf(found);
          model.addAll(added);
        }
      }
      workshop.endStep();
      if (random.nextInt(3) == 0) {
        Saved saved = table.save();
        if (random.nextInt(3) == 0) {
          table.close();
          table = table(shape, saved, TINY);
        }
        assertThat(rows(table.all())).containsExactlyInAnyOrderElementsOf(model);
        workshop.endStep();
      }
      assertThat(table.size()).isEqualTo(model.size());
    }
  }

  @Test
  void everyTypeSurvivesExactly() {
    String all =
        "SELECT 0 AS k, NULL AS nothing, t.* FROM test_all_types() AS t, range(2) ORDER BY range,"
            + " int";
    KeyedRows table = table(all, Saved.NOTHING, TINY);
    table.add(all);
    table.save();
    index(table);
    String texts = "SELECT CAST(row(*COLUMNS(*)) AS VARCHAR) FROM (%s)";
    Saved saved = table.save();
    table.close();
    String read = table(all, saved, TINY).all();
    assertThat(session.describe(read)).isEqualTo(session.describe(all));
    assertThat(session.list(texts.formatted(read), row -> row.getString(1)))
        .isEqualTo(session.list(texts.formatted(all), row -> row.getString(1)));
  }

  @Test
  void savedRowsAreFoundInWidenedAndAddedColumnsThoughTheyHadAnIndex() {
    String narrow = "SELECT -range::INTEGER AS k, {a: 1} AS s FROM range(20)";
    KeyedRows table = table(narrow, Saved.NOTHING, TINY);
    table.add(narrow);
    index(table);
    assertThat(session.number("SELECT count(*) FROM (" + table.matching("SELECT '-07'") + ")"))
        .isOne();
    Saved saved = table.save();
    table.close();
    KeyedRows wide =
        table("SELECT 1.5::DOUBLE AS k, 'x' AS added, {a: 1.5, b: 2} AS s", saved, TINY);
    assertThat(
            session.list(
                "SELECT CAST(row(*COLUMNS(*)) AS VARCHAR) FROM ("
                    + wide.matching("SELECT -7")
                    + ")",
                row -> row.getString(1)))
        .containsExactly("(-7.0, NULL, {'a': 1.0, 'b': NULL})");
  }

  @Test
  void aCheckpointWritesWhatChangedAndFilesStayFew() {
    KeyedRows table = table(NUMBERS.formatted(0, 0), Saved.NOTHING, KeyedRows.Limits.USUAL);
    table.add(NUMBERS.formatted(0, 10_000));
    Saved first = table.save();
    assertThat(table.save()).isEqualTo(first);
    for (int key = 0; key < 16; key++) {
      table.remove("SELECT " + key);
      table.add(NUMBERS.formatted(key, key + 1));
      workshop.endStep();
      assertThat(table.save().files()).startsWith(first.files().getFirst()).hasSizeLessThan(6);
    }
    table.removeBelow("k", 9_000);
    assertThat(table.save().files()).hasSize(1).doesNotContainAnyElementsOf(first.files());
    table.removeBelow("k", 10_000);
    assertThat(table.save()).isEqualTo(Saved.NOTHING);
  }

  @Test
  void outgrowsMemoryAndThenDoesWithoutAnIndex() {
    session.execute("SET memory_limit = '48MB'; SET threads = 1");
    String wide =
        "SELECT CAST(hash(range) >> 1 AS BIGINT) AS k, repeat('x', 200) || range AS v FROM"
            + " range(%d)";
    KeyedRows table =
        table(
            wide.formatted(0),
            Saved.NOTHING,
            new KeyedRows.Limits(4, 1_000_000, 1, 1, Duration.ZERO));
    table.add(wide.formatted(300_000));
    assertThat(session.number("SELECT count(*) FROM duckdb_temporary_files()")).isPositive();
    for (int step = 0; step < 3; step++) {
      String found = table.matching("SELECT CAST(hash(7::BIGINT) >> 1 AS BIGINT)");
      assertThat(found).doesNotContain("\"hash ");
      assertThat(session.list(found, row -> row.getString(2))).containsExactly("x".repeat(200) + 7);
      workshop.endStep();
      table.save();
    }
  }

  @Test
  void aDamagedFileIsNamed() throws IOException {
    String numbers = NUMBERS.formatted(0, 40_000);
    KeyedRows whole = table(numbers, Saved.NOTHING, KeyedRows.Limits.USUAL);
    whole.add(numbers);
    Saved saved = whole.save();
    Path file = folder.resolve(saved.files().getFirst());
    byte[] bytes = Files.readAllBytes(file);

    Files.write(file, Arrays.copyOf(bytes, bytes.length - 1));
    assertThatThrownBy(() -> table(numbers, saved, TINY))
        .hasMessageContaining(file + " is damaged");

    Files.write(file, new byte[bytes.length]);
    assertThatThrownBy(table(numbers, saved, TINY)::all).hasMessageContaining(file + " is damaged");

    bytes[bytes.length / 2]++;
    Files.write(file, bytes);
    KeyedRows flipped = table(numbers, saved, TINY);
    assertThatThrownBy(() -> session.execute("SELECT sum(v) FROM (" + flipped.all() + ")"))
        .isInstanceOf(QueryException.class);
    assertThatThrownBy(flipped::verify).hasMessageContaining(file + " is damaged");
    assertThat(session.number("SELECT 1")).isOne();
  }

  @Test
  void aCancelledRunLetsGoOfItsFiles() {
    KeyedRows table = table(NUMBERS.formatted(0, 0), Saved.NOTHING, TINY);
    table.add(NUMBERS.formatted(0, 3));
    table.save();
    table.all();
    cancellation.cancel();
    table.close();
    try (Session other = database.session(new Cancellation())) {
      assertThat(other.number("SELECT count(path) FROM duckdb_databases()")).isZero();
    }
  }

  /** A table with a query's columns, of which the first is the key. */
  private KeyedRows table(String like, Saved saved, KeyedRows.Limits limits) {
    var columns = session.describe(like);
    return new KeyedRows(
        new Bench(workshop, folder, Map.of("", saved), query -> query, _ -> true, _ -> {}),
        new StateTable.Shape(columns, List.of(columns.getFirst().name())),
        limits);
  }

  private void index(KeyedRows table) {
    for (int step = 0; step <= TINY.patience(); step++) {
      workshop.endStep();
      table.matching("SELECT 0");
    }
    assertThat(table.matching("SELECT 0")).contains("\"hash ");
  }

  private static String values(List<Row> rows) {
    return rows.stream()
        .map(row -> "(nullif(%d, 0), %d)".formatted(row.key(), row.value()))
        .collect(joining(", ", "VALUES ", ""));
  }

  private List<Row> rows(String query) {
    return session.list(query, row -> new Row(row.getInt(1), row.getInt(2)));
  }
}
