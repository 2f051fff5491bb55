package dev.tarn.engine.stream.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.node.Input;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class JoiningTest {
  private static final Edge CHANGING = Edge.changing(List.of());
  private static final Edge KEYED = Edge.changing(List.of("k"));
  private static final int STEPS = Integer.getInteger("steps", 5);

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void equalsTheBatchAnswerAfterEveryStep(JoinKind kind) {
    try (ViewTrial trial = new ViewTrial(folder)) {
      check(trial, kind, Edge.APPEND_ONLY, Edge.APPEND_ONLY, "a.k = b.s AND a.v <= b.v");
      check(trial, kind, CHANGING, CHANGING, "b.v IS NOT DISTINCT FROM a.k AND a.s = b.s");
      check(trial, kind, KEYED, KEYED, "a.k = b.k");
      check(trial, kind, Edge.BOUNDED, CHANGING, "a.k < b.k OR a.v = b.v");
    }
  }

  @Test
  void aSideMayBeNeededForNoColumn() {
    try (ViewTrial trial = new ViewTrial(folder)) {
      check(trial, JoinKind.ANTI, CHANGING, CHANGING, "a.k > 1");
    }
  }

  @Test
  void storesOnlyWhatItNeedsUnderTheEqualities() {
    try (ViewTrial trial = new ViewTrial(folder)) {
      // The first input is named as a column is.
      Joining join =
          new Joining(
              ViewTrial.input("s", CHANGING),
              ViewTrial.input("b", CHANGING),
              JoinKind.INNER,
              "b.k = s.k AND (s.k + 1 = b.v AND s.k = 2)",
              Map.of("x", "s.k"));
      JoinedTables planned = (JoinedTables) join.operator(trial.session).orElseThrow();
      assertThat(planned.left().key()).hasSize(2);
      assertThat(planned.right().columns()).extracting("name").containsExactly("k", "v");
    }
  }

  @Test
  void leavesToRecomputingWhatGoesBeyondAPair() {
    try (ViewTrial trial = new ViewTrial(folder)) {
      for (String column : List.of("count(*)", "rank() OVER ()", "now()", "b", "(SELECT 1)")) {
        assertThat(plan(trial, JoinKind.INNER, CHANGING, CHANGING, "true", Map.of("x", column)))
            .as(column)
            .isEmpty();
      }
    }
  }

  private static void check(ViewTrial trial, JoinKind kind, Edge left, Edge right, String match) {
    Map<String, String> columns = new TreeMap<>(Map.of("k", "a.k", "s", "coalesce(a.s, 'none')"));
    if (kind.pairs()) {
      columns.putAll(Map.of("other", "b.k", "v", "b.v + 1"));
    }
    trial.check(
        plan(trial, kind, left, right, match, columns).orElseThrow(),
        List.of(ViewTrial.input("a", left), ViewTrial.input("b", right)),
        "SELECT %s FROM a %s JOIN b ON %s"
            .formatted(String.join(", ", Selection.items(columns)), kind, match),
        STEPS);
  }

  private static Optional<Operator> plan(
      ViewTrial trial,
      JoinKind kind,
      Edge left,
      Edge right,
      String match,
      Map<String, String> columns) {
    Input first = ViewTrial.input("a", left);
    return new Joining(first, ViewTrial.input("b", right), kind, match, columns)
        .operator(trial.session);
  }
}
