package dev.tarn.engine.stream.window;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.compute.Database;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.problem.Cancellation;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each aggregate and each type of key, over several steps and a restart, against one query. */
final class AggregatesTest {
  private static final Database DATABASE =
      Database.open(ZoneOffset.UTC, Path.of("target/spill"), Optional.empty());
  private static final String ROWS =
      """
      SELECT n, CAST(n % 3 AS TINYINT) AS k, if(n % 3 = 2 OR n % 7 = 0, NULL, n * 37 % 101 - 50) AS i,
        i * 184467440737095516 AS big, CAST(big AS HUGEINT) * 1000000000000000 AS huge, CAST(i / 7 AS DECIMAL(9, 3)) AS cents,
        CAST(huge / 1e20 AS DECIMAL(38, 10)) AS wide, i / 3 AS real, CAST(real AS FLOAT) AS single, i > 0 AS flag,
        if(n = 4, 'nan', if(n = 1, '-inf', real)) AS odd, DATE '2026-01-01' + CAST(i AS INTEGER) AS day,
        if(n = 4, 'infinity', if(n = 1, '-infinity', day + to_microseconds(n))) AS ts, CAST(ts AS TIMESTAMPTZ) AS instant,
        ['', 'NULL', ' é''😀', NULL][k + 1 + n % 2] AS text, {'a': [text], 'b': k} AS nested, encode(text) AS bytes,
        if(n % 2 = 0, 0, -1) * CAST(0 AS DOUBLE) AS zero, to_days(k) AS length
      FROM range(40) AS r(n)
      """;

  @TempDir Path folder;

  @AfterAll
  static void close() {
    DATABASE.close();
  }

  @Test
  void theCombinedOnesKeepNoRows() {
    List<String> exact =
        new ArrayList<>(
            List.of(
                "count(*)",
                "count(text)",
                "count(*) FILTER (flag)",
                "count_if(flag)",
                "sum(flag)",
                "bool_and(flag)",
                "bool_or(flag)",
                "sum(i) FILTER (n > 9) / count(i) + k",
                "avg(i)",
                "mean(cents)",
                "sum(huge)",
                "sum(wide)",
                "sum(events.big)",
                "sum(cents)"));
    Stream.of("big", "cents", "odd", "single", "day", "ts", "instant")
        .forEach(column -> exact.addAll(List.of("min(" + column + ")", "max(" + column + ")")));
    assertThat(check(List.of("k"), exact)).isEqualTo(3);
    assertThat(
            check(
                List.of("k"),
                List.of(
                    "sum(real)",
                    "avg(single)",
                    "sum(odd)",
                    "sum(wide)",
                    "count(i)",
                    "sum(k)",
                    "count_if(flag)",
                    "max(ts)")))
        .isEqualTo(3);
  }

  @Test
  void theOthersAreComputedFromRowsInTheirOrder() {
    List<String> others =
        List.of(
            "count(DISTINCT i % 5)",
            "median(i)",
            "last(i)",
            "first(text)",
            "list(n)",
            "mode(n)",
            "max(text)",
            "stddev(real)",
            "string_agg(n, '-' ORDER BY -n)",
            "arg_max(n, flag)",
            "percentile_cont(0.3) WITHIN GROUP (ORDER BY i)",
            "list_sort(list(DISTINCT flag))",
            "geomean(n + 1) > 9",
            "histogram(flag)",
            "sum(i) + len(list(k))");
    assertThat(check(List.of("k"), others)).isEqualTo(43);
  }

  @Test
  void keysOfAnyTypeComeBackAsTheyWere() {
    check(List.of("text", "nested", "bytes", "length"), List.of());
    check(
        List.of("huge", "cents", "real", "single", "odd", "day", "ts", "instant", "flag"),
        List.of("count(*)"));
    assertThat(check(List.of("zero"), List.of("count(*)"))).isEqualTo(1);
  }

  /** Returns how many entries the window's state has. */
  private long check(List<String> by, List<String> aggregates) {
    WindowSettings settings =
        new WindowSettings(
            new Windowing.Global(), by, Rig.compute(aggregates), Optional.empty(), Firing.ONCE);
    List<Column> columns;
    try (Session session = DATABASE.session(new Cancellation())) {
      columns = session.describe(ROWS);
    }
    try (Rig rig = new Rig(DATABASE, folder, settings, columns, Edge.APPEND_ONLY, 1000)) {
      rig.session.execute("CREATE TEMPORARY TABLE events AS " + ROWS);
      for (int from = 0; from < 40; from += 20) {
        String rows =
            "SELECT *, %s FROM events WHERE n // 20 * 20 = %s"
                .formatted(Carried.of("n % 20", "0", "1"), from);
        rig.step(Flow.atRest(rows, 20, Watermarks.steady(0, 20)), new Step(0, true, false));
        rig.restart();
      }
      Flow end = Flow.empty(columns, Watermarks.afterRows(0, Micros.END, 0));
      String panes =
          requireNonNull(rig.step(end, new Step(0, true, false)).get(NodeType.MAIN)).rows();
      String batch =
          "SELECT %s, %s FROM events GROUP BY %1$s"
              .formatted(Sql.names(by), String.join(", ", aggregates));
      assertThat(cells(rig.session, Carried.without(panes)))
          .isNotEmpty()
          .containsExactlyInAnyOrderElementsOf(cells(rig.session, batch));
      return requireNonNull(rig.gauges().get(Gauge.STATE_ROWS));
    }
  }

  private static List<List<String>> cells(Session session, String query) {
    return session.list(
        "SELECT typeof(COLUMNS(*)) || ' ' || CAST(COLUMNS(*) AS VARCHAR) FROM (" + query + ")",
        row -> {
          List<String> cells = new ArrayList<>();
          for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
            cells.add(row.getString(i));
          }
          return cells;
        });
  }
}
