package dev.tarn.engine.lake;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.table.RefOperation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random writes, new columns, merges, compactions and expiries on three branches, against maps in
 * memory.
 */
class MergeModelTest extends BranchFixture {
  private static final List<String> BRANCHES = List.of("main", "a", "b");
  private static final int STEPS = 32;

  private final Map<String, Commit> heads = new HashMap<>();
  private final List<String> log = new ArrayList<>();
  private Random random = new Random(0);
  private int clock;

  /** A state of the table, and all the commits that led to it. No id or value is used twice. */
  private static final class Commit {
    final Map<Integer, String> rows;
    final Set<Commit> past = new LinkedHashSet<>();

    Commit(Map<Integer, String> rows, Commit... parents) {
      this.rows = rows;
      Stream.of(parents).forEach(parent -> past.addAll(parent.past));
      past.add(this);
    }
  }

  static IntStream seeds() {
    return IntStream.range(0, 4);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void noRowIsLostOrDoubled(int seed) {
    random = new Random(seed * 7919L);
    boolean isKeyed = seed % 2 == 0;
    sql(
        "CREATE TABLE shop.t (id int, v string) %s TBLPROPERTIES ('format-version' = '%s', 'tarn.key' = '%s'); INSERT INTO shop.t SELECT -range, 'first' FROM range(6)"
            .formatted(
                seed % 3 == 1 ? "PARTITIONED BY (bucket(2, id))" : "",
                2 + seed / 2 % 2,
                isKeyed ? "id" : ""));
    Commit first =
        new Commit(IntStream.range(0, 6).boxed().collect(toMap(id -> -id, _ -> "first")));
    BRANCHES.forEach(name -> heads.put(name, first));
    branch("a");
    branch("b");
    for (int step = 0; step < STEPS; step++) {
      String branch = pick(BRANCHES);
      int choice = random.nextInt(20);
      log.add(branch + ":" + choice);
      if (choice < 10) {
        write(branch, choice);
      } else if (choice < 17) {
        merge(
            pick(BRANCHES.stream().filter(other -> !other.equals(branch)).toList()),
            branch,
            isKeyed);
      } else if (choice < 18) {
        compact(branch);
      } else {
        expire();
      }
    }
    BRANCHES.forEach(this::check);
    assertThat(icebergRows())
        .map(row -> row.replaceAll("[|](null)?", "").replaceFirst("(?=[a-z])", "|"))
        .containsExactlyInAnyOrderElementsOf(expected("main"));
  }

  private void write(String branch, int choice) {
    Map<Integer, String> rows = new TreeMap<>(heads.get(branch).rows);
    String value = "v" + ++clock;
    if (choice < 1) {
      // Two branches can each add a column of one name. A row's value is all its texts, joined.
      rows.put(clock, "x" + clock);
      on(
          branch,
          () -> append("SELECT %1$s AS id, 'x%1$s' AS x%2$s".formatted(clock, random.nextInt(2))));
    } else if (choice < 5 || rows.isEmpty()) {
      rows.put(clock, value);
      sqlOn(branch, "INSERT INTO shop.t (id, v) VALUES (%s, '%s')".formatted(clock, value));
    } else {
      int id = pick(List.copyOf(rows.keySet()));
      rows.compute(id, (_, old) -> choice < 8 ? value + old.replaceFirst("^[^x]*", "") : null);
      sqlOn(
          branch,
          (choice < 8 ? "UPDATE shop.t SET v = '" + value + "'" : "DELETE FROM shop.t")
              + " WHERE id = "
              + id);
    }
    heads.put(branch, new Commit(rows, heads.get(branch)));
  }

  private void merge(String source, String target, boolean isKeyed) {
    Commit ours = heads.get(target);
    Commit theirs = heads.get(source);
    Map<Integer, String> base = base(ours.past, theirs.past);
    Set<Integer> conflicts = new TreeSet<>();
    Map<Integer, String> merged = threeWay(base, ours.rows, theirs.rows, conflicts);
    log.add("from " + source + conflicts);
    RefOperation.Merge merge = new RefOperation.Merge(source, target);
    boolean isRefused = isKeyed ? !conflicts.isEmpty() : isUnclear(base, ours.rows, theirs.rows);
    if (isRefused) {
      assertThatThrownBy(() -> apply(merge), "%s", log).hasMessageContaining("Conflict");
      if (!isKeyed) {
        return;
      }
      String winner = pick(List.of(source, target));
      conflicts.forEach(id -> merged.compute(id, (_, _) -> heads.get(winner).rows.get(id)));
      apply(RefOperation.Merge.of(source, target, Optional.empty(), Optional.of(winner)));
    } else {
      assertThat(conflicts).isEmpty();
      apply(merge);
    }
    if (!ours.past.contains(theirs)) {
      heads.put(target, theirs.past.contains(ours) ? theirs : new Commit(merged, ours, theirs));
    }
    check(target);
  }

  /** Without a key, a row that both have removed may have become any row that either has added. */
  private static boolean isUnclear(
      Map<Integer, String> base, Map<Integer, String> ours, Map<Integer, String> theirs) {
    return !Collections.disjoint(without(base, ours), without(base, theirs))
        && !without(ours, base).equals(without(theirs, base));
  }

  private static Set<Map.Entry<Integer, String>> without(
      Map<Integer, String> rows, Map<Integer, String> others) {
    return rows.entrySet().stream()
        .filter(row -> !others.entrySet().contains(row))
        .collect(toSet());
  }

  private static Map<Integer, String> base(Set<Commit> one, Set<Commit> other) {
    List<Commit> common = one.stream().filter(other::contains).toList();
    List<Commit> newest =
        common.stream()
            .filter(
                commit ->
                    common.stream()
                        .noneMatch(later -> !later.equals(commit) && later.past.contains(commit)))
            .toList();
    Commit base = newest.getFirst();
    for (Commit next : newest.subList(1, newest.size())) {
      base =
          new Commit(
              threeWay(base(base.past, next.past), base.rows, next.rows, new HashSet<>()),
              base,
              next);
    }
    return base.rows;
  }

  private static Map<Integer, String> threeWay(
      Map<Integer, String> base,
      Map<Integer, String> ours,
      Map<Integer, String> theirs,
      Set<Integer> conflicts) {
    Map<Integer, String> merged = new TreeMap<>();
    for (int id : Stream.of(base, ours, theirs).flatMap(rows -> rows.keySet().stream()).toList()) {
      Map<Integer, String> winner = base;
      if (Objects.equals(ours.get(id), base.get(id))) {
        winner = theirs;
      } else if (Objects.equals(theirs.get(id), base.get(id))
          || Objects.equals(theirs.get(id), ours.get(id))) {
        winner = ours;
      } else {
        conflicts.add(id);
      }
      Optional.ofNullable(winner.get(id)).ifPresent(value -> merged.put(id, value));
    }
    return merged;
  }

  private void check(String branch) {
    assertThat(sqlOn(branch, "SELECT id, concat(*COLUMNS('^[vx]')) FROM shop.t ORDER BY id"))
        .as("%s after %s", branch, log)
        .isEqualTo(expected(branch));
  }

  private List<String> expected(String branch) {
    return new TreeMap<>(heads.get(branch).rows)
        .entrySet().stream().map(row -> row.getKey() + "|" + row.getValue()).toList();
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
