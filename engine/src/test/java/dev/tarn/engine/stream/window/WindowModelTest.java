package dev.tarn.engine.stream.window;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.compute.Database;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.stream.window.Model.Row;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Random windows over random streams, against {@link Model} and against plain SQL. */
final class WindowModelTest {
  private static final List<Column> COLUMNS =
      List.of(new Column("k", DataType.Simple.VARCHAR), new Column("v", DataType.Simple.INTEGER));
  private static final Database DATABASE =
      Database.open(ZoneOffset.UTC, Path.of("target/spill"), Optional.empty());

  @TempDir Path folder;

  /** A row, the processing time at which it arrives, and the watermark after it. */
  private record Line(long at, Row row, long watermark) {}

  /** Panes in the model's spelling, each followed by the output's watermark before it. */
  private record Seen(List<String> panes, List<Long> watermarks, List<Integer> tooLate) {}

  @AfterAll
  static void close() {
    DATABASE.close();
  }

  @TestFactory
  Stream<DynamicTest> panesFollowTheModelWhateverTheStepsAndRestarts() {
    return IntStream.range(0, Integer.getInteger("seeds", 10))
        .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> check(seed)));
  }

  private void check(int seed) {
    Random random = new Random(seed * 7919L);
    Windowing windowing =
        List.of(
                new Windowing.Sessions(3 + random.nextInt(5)),
                new Windowing.Hopping(12, 3 + random.nextInt(6), random.nextInt(5)),
                new Windowing.Sliding(2 + random.nextInt(14)),
                Windowing.tumbling(10, 0),
                seed % 10 == 4 ? new Windowing.Global() : new Windowing.Sessions(5))
            .get(seed % 5);
    boolean isChanging = random.nextInt(3) == 0;
    boolean keepsRows = random.nextInt(3) == 0;
    Firing firing =
        new Firing(
            triggers(random, 0),
            triggers(random, 1),
            List.of(0L, 6L, Firing.FOREVER, Firing.FOREVER).get(random.nextInt(4)),
            List.of(Firing.Panes.values()).get(isChanging ? 0 : random.nextInt(4) % 3));
    List<String> aggregates =
        keepsRows
            ? List.of("list(v)")
            : List.of("count(*)", "sum(v)", isChanging ? "count(v)" : "min(v)");
    Function<List<Integer>, String> compute =
        values ->
            keepsRows
                ? values.toString()
                : "%s %s %s"
                    .formatted(
                        values.size(),
                        values.stream().mapToInt(v -> v).sum(),
                        isChanging ? values.size() : values.getFirst());
    WindowSettings settings =
        new WindowSettings(
            windowing, List.of("k"), Rig.compute(aggregates), Optional.empty(), firing);
    List<Line> lines = lines(random, isChanging);

    Model model = new Model(windowing, firing, compute);
    for (Line line : lines) {
      model.clock(line.at());
      model.row(line.row());
      model.watermark(line.watermark());
    }
    model.watermark(Micros.END);

    Edge edge = isChanging ? new Edge(EdgeKind.CHANGING, List.of(), true) : Edge.APPEND_ONLY;
    try (Rig whole =
            new Rig(DATABASE, folder.resolve("whole" + seed), settings, COLUMNS, edge, 1000);
        Rig cut =
            new Rig(
                DATABASE,
                folder.resolve("cut" + seed),
                settings,
                COLUMNS,
                edge,
                seed % 3 == 0 ? 1 : 1000)) {
      Seen seen = run(whole, settings, lines, Optional.empty());
      assertThat(seen.panes())
          .as("%s %s", settings, edge)
          .containsExactlyInAnyOrderElementsOf(model.panes);
      assertThat(seen.tooLate()).isEqualTo(model.tooLate);
      assertThat(run(cut, settings, lines, Optional.of(random)))
          .as("%s %s", settings, edge)
          .isEqualTo(seen);
      if (firing.allowedLateness() == Firing.FOREVER && firing.panes() == Firing.Panes.RETRACTING) {
        assertThat(table(seen.panes()))
            .containsExactlyInAnyOrderElementsOf(
                batch(whole.session, windowing, lines, aggregates));
      }
    }
  }

  private static List<Trigger> triggers(Random random, int least) {
    return Stream.<Trigger>generate(
            () ->
                switch (random.nextInt(3)) {
                  case 0 -> new Trigger.Count(1 + random.nextInt(3));
                  case 1 -> new Trigger.After(random.nextInt(3) * 10L);
                  default -> new Trigger.Every(20, random.nextInt(2) * 5L);
                })
        .limit(least + random.nextInt(2))
        .toList();
  }

  private static List<Line> lines(Random random, boolean isChanging) {
    List<Line> lines = new ArrayList<>();
    List<Row> standing = new ArrayList<>();
    long at = 100;
    long watermark = Micros.START;
    for (int i = 1; i <= 60; i++) {
      at += random.nextInt(15) == 0 ? 10 : 0;
      Row row;
      if (isChanging && !standing.isEmpty() && random.nextInt(4) == 0) {
        Row old =
            standing.remove(standing.size() - 1 - random.nextInt(Math.min(8, standing.size())));
        row = new Row(old.key(), old.value(), old.time(), -1);
      } else {
        long time = i - 20L - random.nextInt(random.nextInt(4) == 0 ? 25 : 4);
        row = new Row(Arrays.asList("a", "a", "b", null).get(random.nextInt(4)), i, time, 1);
        standing.add(row);
      }
      watermark = random.nextInt(3) == 0 ? watermark : Math.max(watermark, row.time() - 1);
      lines.add(new Line(at, row, i == 60 ? Math.max(watermark, 0) : watermark));
    }
    return lines;
  }

  /** Takes each instant in a step, or else cuts steps and restarts at random. */
  private static Seen run(
      Rig rig, WindowSettings settings, List<Line> lines, Optional<Random> cuts) {
    Seen seen = new Seen(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    long watermark = Micros.START;
    for (int from = 0, to = 0; from < lines.size(); from = to) {
      long now = lines.get(from).at();
      while (rig.running().nextTimer() < now) {
        Step timer = new Step(rig.running().nextTimer(), true, false);
        step(rig, settings, Flow.empty(COLUMNS, Watermarks.steady(watermark, 0)), timer, seen);
      }
      Watermarks.Builder marks = new Watermarks.Builder(watermark);
      StringJoiner rows = new StringJoiner(", ");
      int most = cuts.map(random -> 1 + random.nextInt(14)).orElse(lines.size());
      for (; to < lines.size() && lines.get(to).at() == now && to - from < most; to++) {
        Row row = lines.get(to).row();
        rows.add(
            "(%s, %s, %s, %s, %s)"
                .formatted(key(row), row.value(), to - from, row.time(), row.sign()));
        marks.advance(to - from + 1, lines.get(to).watermark());
      }
      watermark = marks.current();
      boolean isLast = to == lines.size();
      String query =
          "SELECT CAST(k AS VARCHAR) AS k, v, %s FROM (VALUES %s) AS t(k, v, place, time, sign) ORDER BY hash(v)"
              .formatted(Carried.of("place", "time", "sign"), rows);
      Step step = new Step(now, !isLast && lines.get(to).at() != now, false);
      step(rig, settings, Flow.atRest(query, to - from, marks.build(to - from)), step, seen);
      switch (cuts.map(random -> random.nextInt(6)).orElse(-1)) {
        case 0 -> rig.restart();
        case 1 -> rig.checkpoint();
        default -> {}
      }
    }
    Step last = new Step(lines.getLast().at(), true, false);
    step(
        rig,
        settings,
        Flow.empty(COLUMNS, Watermarks.afterRows(watermark, Micros.END, 0)),
        last,
        seen);
    assertThat(rig.running().nextTimer()).isEqualTo(Micros.END);
    return seen;
  }

  private static void step(Rig rig, WindowSettings settings, Flow input, Step step, Seen seen) {
    Map<String, Flow> flows = rig.step(input, step);
    Flow panes = requireNonNull(flows.get(NodeType.MAIN));
    if (!panes.isEmpty()) {
      rig.session.forEach(
          "SELECT concat_ws(' ', %1$s coalesce(k, 'null'), %7$s, '#' || %2$s // 4, %3$s, %2$s %% 4), %4$s, %5$s, %2$s %% 4 = 2 FROM (%6$s) ORDER BY %4$s"
              .formatted(
                  settings.bounds().isEmpty()
                      ? ""
                      : "epoch_us(window_start), epoch_us(window_end),",
                  Carried.PANE,
                  Carried.SIGN,
                  Carried.PLACE,
                  Carried.TIME,
                  panes.rows(),
                  texts(settings.compute().keySet())),
          row -> {
            long watermark = panes.watermarks().before(row.getLong(2));
            seen.panes().add(row.getString(1) + " " + step.now());
            seen.watermarks().add(watermark);
            // A late row may reopen a session, whose earlier pane is then withdrawn late.
            boolean mayBeLate =
                row.getBoolean(4)
                    || settings.bounds().isEmpty()
                    || (settings.windowing() instanceof Windowing.Sessions
                        && settings.firing().panes() == Firing.Panes.RETRACTING);
            if (!mayBeLate) {
              assertThat(row.getLong(3)).isGreaterThanOrEqualTo(watermark);
            }
          });
    }
    Flow tooLate = requireNonNull(flows.get(WindowOperator.TOO_LATE));
    if (!tooLate.isEmpty()) {
      seen.tooLate()
          .addAll(
              rig.session.list(
                  "FROM (" + tooLate.rows() + ") ORDER BY " + Carried.PLACE,
                  row -> Boolean.TRUE.equals(row.getObject(3)) ? -row.getInt(2) : row.getInt(2)));
    }
  }

  /** The panes that were not withdrawn. */
  private static List<String> table(List<String> panes) {
    List<String> table = new ArrayList<>();
    for (String pane : panes) {
      String[] parts = pane.split(" #[0-9]+ ", -1);
      assertThat(parts[1].startsWith("-") ? table.remove(parts[0]) : table.add(parts[0])).isTrue();
    }
    return table;
  }

  private static List<String> batch(
      Session session, Windowing windowing, List<Line> lines, List<String> aggregates) {
    String windows =
        switch (windowing) {
          case Windowing.Global _ -> "SELECT NULL AS a, NULL AS b, * FROM rows";
          case Windowing.Hopping(long size, long slide, long offset) ->
              "SELECT a, a + %1$s AS b, rows.* FROM rows, range(-99, 99) AS r(a) WHERE (a - %3$s) %% %2$s = 0 AND t >= a AND t < a + %1$s"
                  .formatted(size, slide, offset);
          case Windowing.Sliding(long size) ->
              "SELECT b - %1$s AS a, b, rows.* FROM rows, (SELECT DISTINCT k AS own, t AS b FROM rows) WHERE own IS NOT DISTINCT FROM k AND t > b - %1$s AND t <= b"
                  .formatted(size);
          case Windowing.Sessions(long gap) ->
              """
              SELECT min(t) OVER (PARTITION BY k, run) AS a, max(t) OVER (PARTITION BY k, run) + %1$s AS b, * FROM (
                SELECT *, count(*) FILTER (starts) OVER (PARTITION BY k ORDER BY t) AS run FROM (
                  SELECT *, t - lag(t) OVER (PARTITION BY k ORDER BY t) > %1$s AS starts FROM rows))
              """
                  .formatted(gap);
        };
    return session.list(
        "WITH rows(k, v, t) AS (VALUES %s) SELECT concat_ws(' ', a, b, coalesce(k, 'null'), %s) FROM (%s) GROUP BY a, b, k"
            .formatted(
                Model.standing(lines.stream().map(Line::row).toList()).stream()
                    .map(row -> "(%s, %s, %s)".formatted(key(row), row.value(), row.time()))
                    .collect(joining(", ")),
                texts(aggregates).replace("list(v)", "list(v ORDER BY v)"),
                windows),
        row -> row.getString(1));
  }

  private static String texts(Collection<String> values) {
    return values.stream().map(value -> "CAST(" + value + " AS VARCHAR)").collect(joining(", "));
  }

  private static String key(Row row) {
    return row.key() == null ? "NULL" : Sql.text(row.key());
  }
}
