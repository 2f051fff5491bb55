package dev.tarn.engine.lake;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.CloseableIterable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random statements against a model in memory, with every snapshot checked by both readers. */
final class StatementModelTest extends ScriptFixture {
  private static final int STEPS = 45;
  private static final int KEY = 0;
  private static final List<String> NAMES = List.of("a", "b", "c", "d", "e");

  /** Rows hold values by a number for each column that is never used twice. */
  private record State(
      Map<Integer, String> columns, List<Map<Integer, Long>> rows, Optional<String> parent) {}

  private final Map<String, State> snapshots = new LinkedHashMap<>();
  private final Map<String, String> branches = new TreeMap<>();
  private final Map<String, String> tags = new TreeMap<>();
  private final Map<Integer, String> columns = new LinkedHashMap<>(Map.of(KEY, "k"));
  private final Map<Integer, String> partitions = new LinkedHashMap<>();
  private final List<String> log = new ArrayList<>();
  private Random random = new Random(0);
  private int lastColumn;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4})
  void everySnapshotIsAsInTheModel(int seed) throws IOException {
    random = new Random(seed);
    String mode = seed % 4 < 2 ? "merge-on-read" : "copy-on-write";
    run(
        "CREATE TABLE shop.t (k int) TBLPROPERTIES ('format-version' = %s, 'write.delete.mode' = '%s', 'write.update.mode' = '%2$s')"
            .formatted(2 + seed % 2, mode));
    insert("main", false);
    for (int step = 0; step < STEPS; step++) {
      String branch = any(List.copyOf(branches.keySet()));
      switch (random.nextInt(12)) {
        case 0, 1, 2 -> insert(branch, random.nextInt(5) == 0);
        case 3, 4 -> changeRows(branch);
        case 5, 6, 7 -> alterColumn();
        case 8 -> repartition();
        case 9, 10 -> moveRef(branch);
        default ->
            run(
                "BEGIN; INSERT OVERWRITE shop.t (k) VALUES (-1); ALTER TABLE shop.t ADD COLUMN"
                    + " never int; ROLLBACK");
      }
      assertRows("shop.t.branch_" + branch, columns, head(branch).rows());
    }
    branches
        .keySet()
        .forEach(branch -> assertRows("shop.t.branch_" + branch, columns, head(branch).rows()));
    tags.forEach(
        (tag, id) -> assertRows("shop.t.tag_" + tag, state(id).columns(), state(id).rows()));
    assertThat(sql("SELECT snapshot_id FROM shop.t.snapshots"))
        .containsExactlyInAnyOrderElementsOf(snapshots.keySet());
    try (IcebergReader reader = IcebergReader.open(folder)) {
      for (Map.Entry<String, State> snapshot : snapshots.entrySet()) {
        State state = snapshot.getValue();
        assertRows("shop.t VERSION AS OF " + snapshot.getKey(), state.columns(), state.rows());
        assertThat(read(reader.table("shop.t"), Long.parseLong(snapshot.getKey())))
            .as("%s after %s", snapshot.getKey(), log)
            .containsExactlyInAnyOrderElementsOf(lines(state.columns(), state.rows()));
      }
    }
    assertThat(icebergRows())
        .as("%s", log)
        .containsExactlyInAnyOrderElementsOf(lines(columns, head("main").rows()));
  }

  private void insert(String branch, boolean overwrites) {
    List<Map<Integer, Long>> added = new ArrayList<>();
    for (int count = 1 + random.nextInt(4); count > 0; count--) {
      Map<Integer, Long> row = new HashMap<>();
      columns.keySet().stream()
          .filter(id -> id == KEY || random.nextInt(4) > 0)
          .forEach(id -> row.put(id, random.nextLong(-9, 10)));
      added.add(row);
    }
    run(
        "INSERT %s shop.t.branch_%s VALUES %s"
            .formatted(
                overwrites ? "OVERWRITE" : "INTO",
                branch,
                lines(columns, added).stream()
                    .map(line -> "(" + line.replace('|', ',') + ")")
                    .collect(joining(", "))));
    if (!overwrites && branches.containsKey(branch)) {
      added.addAll(head(branch).rows());
    }
    committed(branch, added);
  }

  private void changeRows(String branch) {
    List<Map<Integer, Long>> rows = new ArrayList<>(head(branch).rows());
    if (rows.isEmpty()) {
      return;
    }
    Long key = any(rows).get(KEY);
    if (random.nextBoolean()) {
      run("DELETE FROM shop.t.branch_%s WHERE k = %s".formatted(branch, key));
      rows.removeIf(row -> Objects.equals(row.get(KEY), key));
    } else {
      int column = any(List.copyOf(columns.keySet()));
      long value = random.nextLong(10, 99);
      run(
          "UPDATE shop.t.branch_%s SET %s = %s WHERE k = %s"
              .formatted(branch, columns.get(column), value, key));
      rows.replaceAll(
          row -> {
            Map<Integer, Long> changed = new HashMap<>(row);
            changed.put(column, value);
            return Objects.equals(row.get(KEY), key) ? changed : row;
          });
    }
    committed(branch, rows);
  }

  private void alterColumn() {
    String name = any(NAMES);
    int id = any(List.copyOf(columns.keySet()));
    String column = columns.get(id);
    if (!columns.containsValue(name) && (id == KEY || random.nextBoolean())) {
      run("ALTER TABLE shop.t ADD COLUMN " + name + " int");
      columns.put(++lastColumn, name);
    } else if (!columns.containsValue(name)) {
      run("ALTER TABLE shop.t RENAME COLUMN " + column + " TO " + name);
      columns.put(id, name);
    } else if (id != KEY && !partitions.containsKey(id) && random.nextBoolean()) {
      run("ALTER TABLE shop.t WRITE ORDERED BY k DESC; ALTER TABLE shop.t DROP COLUMN " + column);
      columns.remove(id);
    } else {
      run("ALTER TABLE shop.t ALTER COLUMN " + column + " TYPE bigint FIRST");
      Map<Integer, String> before = new LinkedHashMap<>(columns);
      columns.clear();
      columns.put(id, column);
      columns.putAll(before);
    }
  }

  private void repartition() {
    int id = any(List.copyOf(columns.keySet()));
    String dropped = partitions.remove(id);
    if (dropped == null) {
      String transform = any(List.of("identity(?)", "bucket(2, ?)", "truncate(5, ?)"));
      partitions.put(id, transform);
      run("ALTER TABLE shop.t ADD PARTITION FIELD " + transform.replace("?", columns.get(id)));
    } else {
      run("ALTER TABLE shop.t DROP PARTITION FIELD " + dropped.replace("?", columns.get(id)));
    }
  }

  private void moveRef(String branch) {
    String id = any(List.copyOf(snapshots.keySet()));
    String name = any(NAMES);
    String tip = Objects.requireNonNull(branches.get(branch));
    String main = Objects.requireNonNull(branches.get("main"));
    if (random.nextBoolean()) {
      boolean isTag = random.nextInt(3) == 0;
      run(
          "ALTER TABLE shop.t CREATE OR REPLACE %s%s AS OF VERSION %s"
              .formatted(isTag ? "TAG t" : "BRANCH ", name, id));
      (isTag ? tags : branches).put(isTag ? "t" + name : name, id);
    } else if (!tip.equals(main) && descends(tip, main)) {
      run("CALL fast_forward('shop.t', 'main', '" + branch + "')");
      branches.put("main", tip);
    } else {
      run(
          "CALL %s('shop.t', %s)"
              .formatted(descends(main, id) ? "rollback_to_snapshot" : "set_current_snapshot", id));
      branches.put("main", id);
    }
  }

  private boolean descends(String id, String ancestor) {
    return id.equals(ancestor)
        || state(id).parent().filter(parent -> descends(parent, ancestor)).isPresent();
  }

  private void committed(String branch, List<Map<Integer, Long>> rows) {
    String id = sql("SELECT snapshot_id FROM shop.t.refs WHERE name = '" + branch + "'").getFirst();
    snapshots.put(
        id,
        new State(
            new LinkedHashMap<>(columns), rows, Optional.ofNullable(branches.put(branch, id))));
  }

  private void run(String script) {
    log.add(script);
    assertThatCode(() -> sql(script)).as("%s", log).doesNotThrowAnyException();
  }

  private void assertRows(String table, Map<Integer, String> names, List<Map<Integer, Long>> rows) {
    assertThat(sql("FROM " + table))
        .as("%s after %s", table, log)
        .containsExactlyInAnyOrderElementsOf(lines(names, rows));
  }

  private static List<String> read(Table table, long snapshot) throws IOException {
    List<String> lines = new ArrayList<>();
    try (CloseableIterable<Record> rows =
        IcebergGenerics.read(table).useSnapshot(snapshot).build()) {
      int width = table.schemas().get(table.snapshot(snapshot).schemaId()).columns().size();
      rows.forEach(
          row ->
              lines.add(
                  IntStream.range(0, width)
                      .mapToObj(i -> String.valueOf(row.get(i)))
                      .collect(joining("|"))));
    }
    return lines;
  }

  private static List<String> lines(Map<Integer, String> names, List<Map<Integer, Long>> rows) {
    return rows.stream()
        .map(
            row ->
                names.keySet().stream()
                    .map(id -> String.valueOf(row.get(id)))
                    .collect(joining("|")))
        .toList();
  }

  private State head(String branch) {
    return state(Objects.requireNonNull(branches.get(branch)));
  }

  private State state(String id) {
    return Objects.requireNonNull(snapshots.get(id));
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
