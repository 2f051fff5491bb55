package dev.tarn.engine.stream.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.engine.compute.Database;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.node.NodeType;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Large steps, long streams, and what outlasts a run. */
final class StateTest {
  private static final Database DATABASE =
      Database.open(ZoneOffset.UTC, Path.of("target/spill"), Optional.empty());
  private static final Step STEP = new Step(0, true, false);

  @TempDir Path folder;

  @AfterAll
  static void close() {
    DATABASE.close();
  }

  @Test
  void inALargeStepEachRowIsJudgedByTheWatermarkAsItArrived() {
    int count = 40_000;
    try (Rig rig = rig(Windowing.tumbling(100, 0), Firing.ONCE, "BIGINT", "sum(v)")) {
      rig.session.execute(
          "CREATE TEMPORARY TABLE events AS SELECT n, n % 3 AS k, n AS v, n - CAST(hash(n) % 30 AS"
              + " BIGINT) AS t FROM range("
              + count
              + ") AS r(n)");
      Watermarks.Builder marks = new Watermarks.Builder(Micros.START);
      LongStream.range(1, count).forEach(place -> marks.advance(place, place - 10));
      Watermarks watermarks = marks.advance(count, Micros.END).build(count);
      Map<String, Flow> flows =
          rig.step(
              Flow.atRest(
                  "SELECT k, v, " + Carried.of("n", "t", "1") + " FROM events", count, watermarks),
              STEP);
      String end = "(floor(t / 100) * 100 + 100)";
      String isTooLate = "n > 0 AND " + end + " <= n - 10";
      assertThat(lines(rig, "epoch_us(window_end), k, c0", flows.get(NodeType.MAIN).rows()))
          .isEqualTo(
              lines(
                  rig,
                  "e, k, s",
                  "SELECT CAST(%s AS BIGINT) AS e, k, sum(v) AS s FROM events WHERE NOT (%s) GROUP BY ALL"
                      .formatted(end, isTooLate)));
      List<String> tooLate = lines(rig, "v", "FROM events WHERE " + isTooLate);
      assertThat(lines(rig, "v", flows.get(WindowOperator.TOO_LATE).rows()))
          .hasSizeGreaterThan(1000)
          .isEqualTo(tooLate);
      assertThat(rig.gauges()).containsEntry(Gauge.TOO_LATE_ROWS, (long) tooLate.size());
    }
  }

  @Test
  void lateRowsThatShareAPlaceFireOneByOne() {
    Firing firing =
        new Firing(List.of(), Firing.EACH_ROW, Firing.FOREVER, Firing.Panes.ACCUMULATING);
    try (Rig rig = rig(Windowing.tumbling(10, 0), firing, "BIGINT", "sum(v)")) {
      String rows =
          "SELECT CAST(0 AS BIGINT) AS k, n + 1 AS v, "
              + Carried.of("0", "0", "1")
              + " FROM range(3) AS r(n)";
      Flow panes =
          rig.step(Flow.atRest(rows, 3, Watermarks.steady(50, 1)), STEP).get(NodeType.MAIN);
      assertThat(lines(rig, "c0", panes.rows())).containsExactly("1", "3", "6");
    }
  }

  @Test
  void stateDoesNotGrowOnceWindowsExpire() {
    Firing firing = new Firing(List.of(), Firing.EACH_ROW, 30, Firing.Panes.RETRACTING);
    for (Windowing windowing :
        List.of(
            new Windowing.Hopping(20, 5, 0), new Windowing.Sessions(2), new Windowing.Sliding(9))) {
      try (Rig rig = rig(windowing, firing, "BIGINT", "median(v)")) {
        Set<Long> sizes = new HashSet<>();
        for (long from = 0; from < 400; from += 100) {
          String rows =
              "SELECT n %% 5 AS k, n AS v, %s FROM range(100) AS r(n)"
                  .formatted(Carried.of("n", "n + " + from, "1"));
          rig.step(Flow.atRest(rows, 100, Watermarks.afterRows(from, from + 100, 100)), STEP);
          rig.checkpoint();
          sizes.add(rig.gauges().get(Gauge.STATE_ROWS));
        }
        assertThat(sizes).as("%s", windowing).hasSize(1);
      }
    }
  }

  @Test
  void totalsOutlastTheWideningOfTheirColumn() {
    Firing firing =
        new Firing(List.of(), Firing.EACH_ROW, Firing.FOREVER, Firing.Panes.ACCUMULATING);
    Map<String, Saved> saved = Map.of();
    List<String> results = new ArrayList<>();
    for (String value :
        List.of("-5000000000 BIGINT", "1.5 DECIMAL(15,1)", "0.25 DECIMAL(18,2)", "2.125 DOUBLE")) {
      String type = value.substring(value.indexOf(' ') + 1);
      try (Rig rig =
          rig(Windowing.tumbling(10, 0), firing, type, "sum(v)", "min(v)", "max(v)", "count(v)")) {
        rig.resume(saved);
        String row =
            "SELECT CAST(0 AS BIGINT) AS k, CAST(%s) AS v, %s"
                .formatted(value.replace(" ", " AS "), Carried.of("0", "0", "1"));
        Flow panes =
            rig.step(Flow.atRest(row, 1, Watermarks.steady(50, 1)), STEP).get(NodeType.MAIN);
        results.addAll(lines(rig, "c0, c1, c2, c3", panes.rows()));
        saved = rig.checkpoint();
      }
    }
    assertThat(results)
        .containsExactly(
            "-5000000000 -5000000000 -5000000000 1",
            "-4999999998.5 -5000000000.0 1.5 2",
            "-4999999998.25 -5000000000.00 1.50 3",
            "-4999999996.125 -5000000000.0 2.125 4");
    Map<String, Saved> floats = saved;
    try (Rig rig =
        rig(
            Windowing.tumbling(10, 0),
            firing,
            "BIGINT",
            "sum(v)",
            "min(v)",
            "max(v)",
            "count(v)")) {
      assertThatThrownBy(() -> rig.resume(floats)).hasMessageContaining("--reset");
    }
  }

  @Test
  void aSessionHoldsTheWatermarkUntilItsEarlyPaneIsWithdrawn() {
    Firing firing =
        new Firing(List.of(new Trigger.After(0)), Firing.EACH_ROW, 0, Firing.Panes.RETRACTING);
    try (Rig rig = rig(new Windowing.Sessions(10), firing, "BIGINT", "count(*)")) {
      String row = "SELECT CAST(0 AS BIGINT) AS k, CAST(0 AS BIGINT) AS v, ";
      rig.step(Flow.atRest(row + Carried.of("0", "0", "1"), 1, Watermarks.steady(0, 1)), STEP);
      Flow none =
          rig.step(
                  Flow.atRest(row + Carried.of("0", "9", "1"), 1, Watermarks.afterRows(0, 15, 1)),
                  new Step(1, false, false))
              .get(NodeType.MAIN);
      assertThat(none.watermarks().end()).isEqualTo(9);
      rig.restart();
      Flow panes =
          rig.step(Flow.empty(List.of(), Watermarks.afterRows(15, 30, 0)), new Step(1, true, false))
              .get(NodeType.MAIN);
      assertThat(
              lines(rig, Carried.PLACE + ", " + Carried.SIGN + ", " + Carried.TIME, panes.rows()))
          .containsExactly("0 -1 9", "1 1 18");
      assertThat(List.of(panes.watermarks().before(1), panes.watermarks().end()))
          .containsExactly(9L, 30L);
    }
  }

  private Rig rig(Windowing windowing, Firing firing, String type, String... aggregates) {
    return new Rig(
        DATABASE,
        folder,
        new WindowSettings(
            windowing, List.of("k"), Rig.compute(List.of(aggregates)), Optional.empty(), firing),
        List.of(new Column("k", DataType.Simple.BIGINT), new Column("v", DataType.parse(type))),
        Edge.APPEND_ONLY,
        10_000);
  }

  private static List<String> lines(Rig rig, String columns, String query) {
    return rig.session.list(
        "SELECT concat_ws(' ', %s) FROM (%s) ORDER BY 1".formatted(columns, query),
        row -> row.getString(1));
  }
}
