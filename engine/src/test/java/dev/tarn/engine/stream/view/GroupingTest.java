package dev.tarn.engine.stream.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.stream.state.Bench;
import dev.tarn.engine.stream.state.Keys;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class GroupingTest {
  private static final int STEPS = Integer.getInteger("steps", 8);
  private static final Input GROWING = ViewTrial.input("t", Edge.APPEND_ONLY);
  private static final Input CHANGING = ViewTrial.input("t", Edge.changing(List.of()));
  private static final List<String> REVERSIBLE =
      List.of(
          "count(*)",
          "count(s) FILTER (v > 1)",
          "sum(t.v * 9000000000000000000::HUGEINT)",
          "sum(v * 1.25) / count(*) + c0",
          "avg(v)",
          "avg(v * 0.07) FILTER (s = '1')",
          "{n: sum(v > 1)}");
  private static final List<String> ONE_WAY =
      List.of(
          "min(s)",
          "max([v]) FILTER (s = '0')",
          "sum(v / 4)",
          "avg(v / 4)",
          "count_if(v = 2)",
          "bool_and(v > 0)",
          "bool_or(v > 2)",
          "bit_and(v) + bit_or(v) * 4 + bit_xor(v) * 16",
          "first(s)",
          "last(v) FILTER (s = '1')",
          "any_value(v)");
  private static final List<String> WHOLE =
      List.of(
          "count(DISTINCT v)",
          "median(v)",
          "list(v)",
          "string_agg(s, '' ORDER BY v, s)",
          "histogram(v)",
          "max(v, 2)",
          "round(stddev(v), 6)");

  @TempDir Path folder;
  private ViewTrial trial;

  @BeforeEach
  void open() {
    trial = new ViewTrial(folder);
  }

  @AfterEach
  void close() {
    trial.close();
  }

  @Test
  void combinesPartialResultsAndKeepsOneRowAGroup() {
    List<String> both = Stream.concat(REVERSIBLE.stream(), ONE_WAY.stream()).toList();
    assertThat(check(GROWING, List.of("k"), both, CombinedGroups.class)).isLessThanOrEqualTo(5);
    check(CHANGING, List.of("k", "s"), REVERSIBLE, CombinedGroups.class);
    check(CHANGING, List.of(), REVERSIBLE, CombinedGroups.class);
    check(CHANGING, List.of("k"), List.of(), CombinedGroups.class);
  }

  @Test
  void recomputesAnyOtherAggregate() {
    check(GROWING, List.of(), WHOLE, RecomputedGroups.class);
    check(CHANGING, List.of("k"), WHOLE, RecomputedGroups.class);
    check(CHANGING, List.of(), ONE_WAY, RecomputedGroups.class);
    check(CHANGING, List.of("k"), List.of("max(v)", "sum(v / 4)"), RecomputedGroups.class);
    check(CHANGING, List.of("k"), List.of("arg_max(s, v)"), RecomputedGroups.class);
    check(GROWING, List.of("k"), List.of("sum(v) + count(DISTINCT k)"), RecomputedGroups.class);
  }

  @Test
  void deduplicatesAsABatchDoes() {
    for (Input input : List.of(GROWING, CHANGING)) {
      deduplicate(input, List.of(), false);
      deduplicate(input, List.of(), true);
      deduplicate(input, List.of("t.v % 2 DESC NULLS FIRST"), input.edge().withdraws());
    }
  }

  @Test
  void recomputesAnyQuery() {
    String query = "SELECT v, s FROM t LIMIT 4 OFFSET 1";
    List<Input> inputs = List.of(CHANGING);
    trial.check(
        new Recompute(query, inputs, Selection.describe(query, inputs, trial.session)),
        inputs,
        query,
        STEPS);
  }

  @Test
  void refusesPartialResultsWhereAWiderColumnNeedsRows() {
    Bench narrow = trial.bench(Map.of());
    sum("v").open(narrow);
    assertThatThrownBy(() -> sum("v::DOUBLE").open(trial.bench(narrow.save())))
        .hasMessageContaining("--reset");
  }

  private Operator sum(String value) {
    return new Grouping(CHANGING, List.of(), Map.of("total", "sum(" + value + ")"))
        .operator(trial.session)
        .orElseThrow();
  }

  private long check(Input input, List<String> by, List<String> aggregates, Class<?> way) {
    Map<String, String> compute = new LinkedHashMap<>();
    aggregates.forEach(aggregate -> compute.put("c" + compute.size(), aggregate));
    Operator operator = new Grouping(input, by, compute).operator(trial.session).orElseThrow();
    assertThat(operator).isInstanceOf(way);
    Keys key = new Keys(by);
    String items = key.and(Selection.items(compute).toArray(String[]::new));
    return trial.check(
        operator, List.of(input), "SELECT " + items + " FROM t " + key.groupBy(), STEPS);
  }

  private void deduplicate(Input input, List<String> order, boolean keepsLast) {
    List<String> whole = new ArrayList<>(order);
    whole.add("n");
    trial.check(
        new Deduplication(input, List.of("k"), order, keepsLast)
            .operator(trial.session)
            .orElseThrow(),
        List.of(input),
        "SELECT k, %1$s(v ORDER BY %2$s), %1$s(s ORDER BY %2$s) FROM (SELECT *, row_number() OVER () AS n FROM t) AS t GROUP BY k"
            .formatted(keepsLast ? "last" : "first", String.join(", ", whole)),
        STEPS);
  }
}
