package dev.tarn.engine.lake;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.tarn.engine.table.TableWrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random writes, schema changes, branches, merges, compactions and expiries against a model in
 * memory, with every retained snapshot checked by both readers.
 */
final class StatementModelTest extends ScriptFixture {
  private static final int STEPS = Integer.getInteger("tarn.steps", 30);
  private static final int KEY = 0;
  private static final List<String> NAMES = List.of("a", "b", "c", "d", "e");

  /**
   * Rows hold values by a number for each column that is never used twice.
   *
   * @param past the snapshots that led to this one, also through merges, and itself
   */
  private record State(
      Map<Integer, String> columns, List<Map<Integer, Long>> rows, Set<String> past) {}

  private final Map<String, State> snapshots = new LinkedHashMap<>();
  private final Set<String> retained = new LinkedHashSet<>();

  /** The snapshots on the way through a merge, with the rows that they had when they were made. */
  private final Map<String, List<String>> replayed = new HashMap<>();

  private final Map<String, String> branches = new TreeMap<>();
  private final Map<String, String> tags = new TreeMap<>();
  private final Map<Integer, String> columns = new LinkedHashMap<>(Map.of(KEY, "k"));
  private final Map<Integer, String> partitions = new LinkedHashMap<>();
  private final List<String> log = new ArrayList<>();
  private Random random = new Random(0);
  private int lastColumn;

  static IntStream seeds() {
    return IntStream.range(1, 1 + Integer.getInteger("tarn.seeds", 4));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everySnapshotIsAsInTheModel(int seed) {
    random = new Random(seed * 7919L);
    String mode = seed % 4 < 2 ? "merge-on-read" : "copy-on-write";
    run(
        "CREATE TABLE shop.t (k int) TBLPROPERTIES ('format-version' = %s, 'write.delete.mode' = '%s', 'write.update.mode' = '%2$s', 'tarn.upsert.deletes' = 'equality')"
            .formatted(2 + seed % 2, mode));
    insert("main", false);
    run("ALTER TABLE shop.t CREATE BRANCH a");
    branches.put("a", branches.get("main"));
    for (int step = 0; step < STEPS; step++) {
      String branch = any(List.copyOf(branches.keySet()));
      switch (random.nextInt(24)) {
        case 0, 1, 2, 3 -> insert(branch, random.nextInt(8) == 0);
        case 4, 5, 6 -> changeRows(branch);
        case 7 -> upsert(branch);
        case 8, 9, 10 -> alterColumn();
        case 11 -> repartition();
        case 12, 13 -> moveRef(branch);
        case 14, 15, 16, 17 -> merge(branch);
        case 18, 19, 20 -> rewrite(branch);
        case 21, 22 -> expire();
        default ->
            run(
                "BEGIN; INSERT OVERWRITE shop.t (k) VALUES (-1); ALTER TABLE shop.t ADD COLUMN"
                    + " never int; ROLLBACK");
      }
      assertRows("shop.t.branch_" + branch, columns, head(branch).rows());
    }
    assertEverything();
  }

  private void assertEverything() {
    branches
        .keySet()
        .forEach(branch -> assertRows("shop.t.branch_" + branch, columns, head(branch).rows()));
    tags.forEach(
        (tag, id) -> assertRows("shop.t.tag_" + tag, state(id).columns(), state(id).rows()));
    Map<String, List<String>> expected = new HashMap<>(replayed);
    retained.forEach(id -> expected.put(id, lines(state(id).columns(), state(id).rows())));
    assertThat(listed()).as("%s", log).containsExactlyInAnyOrderElementsOf(expected.keySet());
    try (IcebergReader reader = IcebergReader.open(folder)) {
      expected.forEach(
          (id, rows) -> {
            assertThat(sql("FROM shop.t VERSION AS OF " + id))
                .as("%s after %s", id, log)
                .containsExactlyInAnyOrderElementsOf(rows);
            assertThat(reader.rows("shop.t", Long.parseLong(id)))
                .as("%s after %s", id, log)
                .containsExactlyInAnyOrderElementsOf(rows);
          });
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

  private void upsert(String branch) {
    long key = random.nextLong(-9, 10);
    log.add("upsert " + key + " on " + branch);
    String query = "SELECT CAST(" + key + " AS INTEGER) AS k";
    try (LakeTransaction transaction = begin()) {
      TableWrite write =
          new TableWrite(TABLE, TableWrite.Mode.UPSERT, List.of(), Map.of(), List.of("k"));
      transaction.write(write, session.describe(query), query, Map.of(), branch);
      transaction.commit();
    }
    List<Map<Integer, Long>> rows = new ArrayList<>(head(branch).rows());
    rows.removeIf(row -> Objects.equals(row.get(KEY), key));
    rows.add(Map.of(KEY, key));
    committed(branch, rows);
  }

  /** Merges a branch that parted at one retained snapshot, and changed other keys since. */
  private void merge(String target) {
    String source = any(List.copyOf(branches.keySet()));
    State ours = head(target);
    State theirs = head(source);
    List<String> common = ours.past().stream().filter(theirs.past()::contains).toList();
    Optional<String> base =
        common.stream().filter(id -> state(id).past().containsAll(common)).findFirst();
    if (source.equals(target) || base.filter(retained::contains).isEmpty()) {
      return;
    }
    List<Map<Integer, Long>> before = state(base.get()).rows();
    List<Map<Integer, Long>> gone = minus(before, theirs.rows());
    List<Map<Integer, Long>> come = minus(theirs.rows(), before);
    List<Map<Integer, Long>> changed = new ArrayList<>(minus(before, ours.rows()));
    changed.addAll(minus(ours.rows(), before));
    Set<Long> keys = changed.stream().map(row -> row.get(KEY)).collect(toSet());
    if (Stream.concat(gone.stream(), come.stream()).anyMatch(row -> keys.contains(row.get(KEY)))) {
      return;
    }
    List<String> known = listed();
    run("CALL merge_branch('%s', '%s', 'shop.t')".formatted(source, target));
    List<Map<Integer, Long>> rows = minus(ours.rows(), gone);
    rows.addAll(come);
    String id = tip(target);
    if (known.contains(id)) {
      branches.put(target, id);
    } else {
      committed(target, rows);
      head(target).past().addAll(theirs.past());
    }
    assertRows("shop.t.branch_" + target, columns, rows);
    listed().stream()
        .filter(step -> !known.contains(step) && !step.equals(id))
        .forEach(step -> replayed.put(step, sql("FROM shop.t VERSION AS OF " + step)));
  }

  /** Takes away each of {@code others} once, comparing the present columns. */
  private List<Map<Integer, Long>> minus(
      List<Map<Integer, Long>> rows, List<Map<Integer, Long>> others) {
    List<String> unmatched = new ArrayList<>(lines(columns, others));
    List<Map<Integer, Long>> left = new ArrayList<>(rows);
    left.removeIf(row -> unmatched.remove(lines(columns, List.of(row)).getFirst()));
    return left;
  }

  private void rewrite(String branch) {
    String all = ", options => map('rewrite-all', 'true')";
    String call =
        any(
            List.of(
                "rewrite_manifests(%s)",
                "rewrite_position_delete_files(%s" + all + ")",
                "rewrite_data_files(%s, options => map('min-input-files', '2'))",
                "rewrite_data_files(%s, where => 'k > 0'" + all + ")",
                "rewrite_data_files(%s, strategy => 'sort', sort_order => 'k DESC'" + all + ")"));
    run("CALL " + call.formatted("table => 'shop.t', branch => '" + branch + "'"));
    if (!tip(branch).equals(branches.get(branch))) {
      committed(branch, head(branch).rows());
    }
  }

  /** Afterwards no file is left that nothing reaches, and all that is retained can be read. */
  private void expire() {
    int last = 1 + random.nextInt(3);
    Set<String> needed = new HashSet<>(tags.values());
    branches.values().forEach(tip -> needed.addAll(line(tip).stream().limit(last).toList()));
    run("CALL expire_snapshots('shop.t', now() + INTERVAL 1 DAY, " + last + ")");
    List<String> left = listed();
    retained.retainAll(left);
    replayed.keySet().retainAll(left);
    // Besides those, only a snapshot at which two refs parted may stay.
    int refs = branches.size() + tags.size();
    assertThat(left)
        .as("%s", log)
        .containsAll(needed)
        .hasSizeLessThanOrEqualTo(needed.size() + refs * (refs - 1));
    assertThat(sql("CALL remove_orphan_files('shop.t', now() + INTERVAL 1 DAY)"))
        .as("%s", log)
        .isEmpty();
    assertEverything();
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
    String id = any(List.copyOf(retained));
    String name = any(NAMES);
    String tip = Objects.requireNonNull(branches.get(branch));
    String main = Objects.requireNonNull(branches.get("main"));
    if (random.nextBoolean()) {
      boolean isTag = random.nextInt(3) == 0;
      run(
          "ALTER TABLE shop.t CREATE OR REPLACE %s%s AS OF VERSION %s"
              .formatted(isTag ? "TAG t" : "BRANCH ", name, id));
      (isTag ? tags : branches).put(isTag ? "t" + name : name, id);
    } else if (!tip.equals(main) && line(tip).contains(main)) {
      run("CALL fast_forward('shop.t', 'main', '" + branch + "')");
      branches.put("main", tip);
    } else {
      run(
          "CALL %s('shop.t', %s)"
              .formatted(
                  line(main).contains(id) ? "rollback_to_snapshot" : "set_current_snapshot", id));
      branches.put("main", id);
    }
  }

  /** A snapshot and its ancestors up to the first that has expired, newest first. */
  private List<String> line(String id) {
    return info().line(OptionalLong.of(Long.parseLong(id))).reversed().stream()
        .map(snapshot -> Long.toString(snapshot.id()))
        .toList();
  }

  private List<String> listed() {
    return info().snapshots().stream().map(snapshot -> Long.toString(snapshot.id())).toList();
  }

  private String tip(String branch) {
    return sql("SELECT snapshot_id FROM shop.t.refs WHERE name = '" + branch + "'").getFirst();
  }

  private void committed(String branch, List<Map<Integer, Long>> rows) {
    String id = tip(branch);
    Set<String> past = new LinkedHashSet<>(List.of(id));
    Optional.ofNullable(branches.put(branch, id))
        .ifPresent(parent -> past.addAll(state(parent).past()));
    snapshots.put(id, new State(new LinkedHashMap<>(columns), rows, past));
    retained.add(id);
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
