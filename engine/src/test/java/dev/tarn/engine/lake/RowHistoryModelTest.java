package dev.tarn.engine.lake;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.RowKey;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.table.TableWrite;
import dev.tarn.engine.travel.Comparison;
import dev.tarn.engine.travel.TimeTravel;
import dev.tarn.engine.travel.TracedRow;
import dev.tarn.engine.travel.TracedRows;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Random commits in each way of removing rows, against a list of maps. */
class RowHistoryModelTest extends ScriptFixture {
  private static final int COMMITS = 12;
  private static final RowRequest ALL = RowRequest.first(1_000);

  private final Cancellation never = new Cancellation();
  private final List<Long> snapshots = new ArrayList<>();
  private final List<Map<Integer, Integer>> states = new ArrayList<>();
  private final TreeMap<Integer, Integer> model = new TreeMap<>();
  private int ids;

  @ParameterizedTest
  @CsvSource({
    "1, 2, merge-on-read, position",
    "2, 2, copy-on-write, position",
    "3, 3, merge-on-read, position",
    "4, 2, merge-on-read, equality",
    "5, 3, copy-on-write, equality"
  })
  void changesHistoryAndBlameAreTheModels(int seed, int format, String mode, String deletes) {
    Random random = new Random(seed);
    sql(
        """
        CREATE TABLE shop.t (id int, v int) PARTITIONED BY (bucket(2, id)) TBLPROPERTIES (
          'format-version' = '%s', 'write.delete.mode' = '%2$s', 'write.update.mode' = '%2$s',
          'write.merge.mode' = '%2$s', 'tarn.upsert.deletes' = '%3$s')\
        """
            .formatted(format, mode, deletes));
    while (snapshots.size() < COMMITS) {
      commit(random);
      long head = info().currentSnapshot().orElseThrow();
      if (!snapshots.contains(head)) {
        snapshots.add(head);
        states.add(Map.copyOf(model));
      }
    }

    TimeTravel travel = new TimeTravel(lake.view(), TABLE, temporary, database::session);
    for (int to : List.of(random.nextInt(COMMITS), COMMITS - 1)) {
      int from = random.nextInt(COMMITS);
      Comparison diff = travel.compare(Optional.of(version(from)), version(to), List.of("id"));
      assertThat(diff.first(ALL, never).rows().stream().map(RowHistoryModelTest::text))
          .containsExactlyElementsOf(changes(states.get(from), states.get(to)));
      assertThat(
              travel.blame(version(to), ALL, true, never).rows().stream()
                  .map(row -> text(row) + " " + row.snapshot().orElseThrow()))
          .containsExactlyInAnyOrderElementsOf(blame(to));
      assertThat(travel.count(version(to), never)).isEqualTo(states.get(to).size());
      List<List<String>> page =
          travel.rows(version(to), RowRequest.first(3), false, never).values();
      assertThat(page.stream().map(row -> String.join("|", row)))
          .containsExactlyElementsOf(
              sql("FROM shop.t VERSION AS OF " + snapshots.get(to) + " LIMIT 3"));
    }

    List<String> log = new ArrayList<>();
    for (int commit = COMMITS - 1; commit >= 0; commit--) {
      long snapshot = snapshots.get(commit);
      changes(commit == 0 ? Map.of() : states.get(commit - 1), states.get(commit))
          .forEach(change -> log.add(change + " " + snapshot));
    }
    RowKey key = new RowKey(List.of("id"), RowKey.Origin.PICKED);
    for (int id : List.of(1, random.nextInt(ids))) {
      TracedRows history =
          travel.history(TableVersion.CURRENT, key, Map.of("id", Optional.of("" + id)), 100, never);
      assertThat(history.rows().stream().map(row -> text(row) + " " + row.snapshot().orElseThrow()))
          .containsExactlyElementsOf(
              log.stream().filter(line -> line.startsWith(id + " ", 2)).toList());
    }
    assertThat(
            sql(
                "SELECT count(*) FROM table_history('shop.t', 'main', 'id') WHERE _change_type <>"
                    + " 'UPDATE_BEFORE'"))
        .containsExactly("" + log.size());
  }

  private void commit(Random random) {
    int rest = random.nextInt(3);
    int value = random.nextInt(3);
    switch (snapshots.isEmpty() ? 0 : random.nextInt(8)) {
      case 0, 1 -> {
        sql(
            "INSERT INTO shop.t SELECT range, %s FROM range(%s, %s)"
                .formatted(value, ids, ids + 5));
        IntStream.range(0, 5).forEach(_ -> model.put(ids++, value));
      }
      case 2 -> {
        sql("DELETE FROM shop.t WHERE id % 5 = " + rest);
        model.keySet().removeIf(id -> id % 5 == rest);
      }
      case 3 -> {
        sql("UPDATE shop.t SET v = %s WHERE id %% 3 = %s".formatted(value, rest));
        model.replaceAll((id, old) -> id % 3 == rest ? value : old);
      }
      case 4, 5 -> {
        commit(
            new TableWrite(TABLE, TableWrite.Mode.UPSERT, List.of(), Map.of(), List.of("id")),
            "SELECT range::INT AS id, %s AS v FROM range(%s, %s, 2)".formatted(value, rest, ids));
        IntStream.iterate(rest, id -> id < ids, id -> id + 2).forEach(id -> model.put(id, value));
      }
      case 6 ->
          sql("CALL rewrite_data_files(table => 'shop.t', options => map('rewrite-all', 'true'))");
      default -> {
        sql(
            "INSERT OVERWRITE shop.t SELECT id, CASE WHEN id = 1 THEN v + 1 ELSE v END FROM"
                + " shop.t");
        model.computeIfPresent(1, (_, old) -> old + 1);
      }
    }
  }

  private TableVersion version(int commit) {
    return new TableVersion.Named(snapshots.get(commit).toString());
  }

  private List<String> blame(int commit) {
    List<String> lines = new ArrayList<>();
    states
        .get(commit)
        .forEach(
            (id, value) -> {
              int since = commit;
              while (since > 0 && value.equals(states.get(since - 1).get(id))) {
                since--;
              }
              lines.add("  %s %s %s".formatted(id, value, snapshots.get(since)));
            });
    return lines;
  }

  private List<String> changes(Map<Integer, Integer> from, Map<Integer, Integer> to) {
    return IntStream.range(0, ids)
        .filter(id -> !Objects.equals(from.get(id), to.get(id)))
        .mapToObj(
            id ->
                !from.containsKey(id)
                    ? "+ %s %s".formatted(id, to.get(id))
                    : !to.containsKey(id)
                        ? "- %s %s".formatted(id, from.get(id))
                        : "~ %s %s → %s".formatted(id, from.get(id), to.get(id)))
        .toList();
  }

  static String text(TracedRow row) {
    return row.fate().sign() + " " + String.join(" ", row.withOld());
  }
}
