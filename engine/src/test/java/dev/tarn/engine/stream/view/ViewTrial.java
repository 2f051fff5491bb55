package dev.tarn.engine.stream.view;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.compute.Database;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.stream.state.Bench;
import dev.tarn.engine.stream.state.Keys;
import dev.tarn.engine.stream.state.Workshop;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Drives an operator through random changes, step sizes and restarts. After each step, what it has
 * emitted must add up to DuckDB's answer for the inputs as they then are.
 */
final class ViewTrial implements AutoCloseable {
  private static final List<Column> COLUMNS =
      List.of(
          new Column("k", DataType.Simple.INTEGER),
          new Column("v", DataType.Simple.BIGINT),
          new Column("s", DataType.Simple.VARCHAR));

  private final Path folder;
  private final Database database;
  final Session session;
  private final Workshop workshop;
  private final Random random = new Random(Long.getLong("seed", 1));
  private long clock;

  private record Emitted(String row, int sign, String key) {}

  ViewTrial(Path folder) {
    this.folder = folder;
    this.database = Database.open(ZoneOffset.UTC, folder.resolve("spill"), Optional.empty());
    this.session = database.session(new Cancellation());
    this.workshop = new Workshop(session);
  }

  /** An input with the columns k, v and s, each of few values and NULL. */
  static Input input(String name, Edge edge) {
    return new Input(name, COLUMNS, edge, Optional.empty());
  }

  Bench bench(Map<String, Saved> saved) {
    return new Bench(workshop, folder, saved, query -> query, _ -> true, _ -> {});
  }

  /** Returns how many rows the operator remembers in the end. */
  long check(Operator operator, List<Input> inputs, String batch, int steps) {
    Output output = operator.outputs().get(NodeType.MAIN);
    List<List<String>> tables = inputs.stream().<List<String>>map(_ -> new ArrayList<>()).toList();
    List<Emitted> standing = new ArrayList<>();
    Map<String, Saved> saved = Map.of();
    long remembered = 0;
    for (int done = 0; done < steps; ) {
      Bench bench = bench(saved);
      Operator.Running running = operator.open(bench);
      bench.keep(running);
      for (int step = 0, length = 1 + random.nextInt(5); step < length; step++, done++) {
        List<Flow> flows = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
          flows.add(change(inputs.get(i).edge(), tables.get(i), step == 0));
        }
        Flow flow = running.step(flows, new Step(clock, true, step == 0)).get(NodeType.MAIN);
        apply(flow, output, standing, batch);
        workshop.endStep();
        assertThat(standing.stream().map(Emitted::row))
            .as("%s after %s", batch, tables)
            .containsExactlyInAnyOrderElementsOf(answer(batch, inputs, tables));
      }
      saved = bench.save();
      remembered = bench.gauges().getOrDefault(Gauge.STATE_ROWS, 0L);
      bench.close();
    }
    return remembered;
  }

  private void apply(Flow flow, Output output, List<Emitted> standing, String batch) {
    List<String> key = output.edge().key();
    assertThat(session.describe(flow.rows())).as(batch).isEqualTo(Carried.after(output.columns()));
    List<Emitted> changes =
        session.list(
            "SELECT CAST(row(%s) AS VARCHAR), %s, CAST(row(%s) AS VARCHAR) FROM (%s) ORDER BY %s"
                .formatted(
                    Keys.of(output.columns()).and(),
                    Carried.SIGN,
                    new Keys(key).and("0"),
                    flow.rows(),
                    Carried.PLACE),
            row -> new Emitted(row.getString(1), row.getInt(2), row.getString(3)));
    flow.count().ifPresent(count -> assertThat(changes).as(batch).hasSize((int) count));
    assertThat(changes.stream().map(Emitted::sign).toList()).as(batch).isSorted();
    for (Emitted change : changes) {
      Emitted opposite = new Emitted(change.row, -change.sign, change.key);
      assertThat(changes).as("net changes of %s", batch).doesNotContain(opposite);
      if (change.sign > 0) {
        assertThat(standing)
            .as(batch)
            .noneMatch(row -> !key.isEmpty() && row.key.equals(change.key));
        standing.add(change);
      } else {
        assertThat(output.edge().withdraws() && standing.remove(opposite))
            .as("%s withdraws %s", batch, change)
            .isTrue();
      }
    }
  }

  private Flow change(Edge edge, List<String> table, boolean isFirstOfRun) {
    List<String> changes = new ArrayList<>();
    int count = (edge.isStream() || isFirstOfRun) && random.nextInt(5) > 0 ? random.nextInt(7) : 0;
    for (int i = 0; i < count; i++) {
      String key = value(4);
      boolean withdraws = edge.withdraws() || !edge.isStream();
      Optional<String> gone =
          !edge.key().isEmpty()
              ? table.stream().filter(row -> row.startsWith(key)).findFirst()
              : withdraws && !table.isEmpty() && random.nextInt(5) < 2
                  ? Optional.of(table.get(random.nextInt(table.size())))
                  : Optional.empty();
      gone.filter(table::remove).ifPresent(row -> changes.add(row + ", -1"));
      if (gone.isEmpty() || random.nextInt(3) == 0) {
        table.add(key + ", " + value(4) + ", " + value(2));
        changes.add(table.getLast() + ", 1");
      }
    }
    List<String> rows = edge.isStream() ? changes : added(table);
    long start = clock;
    clock += rows.size();
    Watermarks watermarks = Watermarks.afterRows(start, clock, rows.size());
    return rows.isEmpty()
        ? Flow.empty(COLUMNS, watermarks)
        : Flow.atRest(
            select(rows, ", " + Carried.of("place", start + " + place", "sign")),
            rows.size(),
            watermarks);
  }

  private List<String> answer(String batch, List<Input> inputs, List<List<String>> tables) {
    return session.list(
        IntStream.range(0, inputs.size())
            .mapToObj(
                i ->
                    "%s AS (%s)"
                        .formatted(
                            inputs.get(i).sql(),
                            tables.get(i).isEmpty()
                                ? Sql.noRows(COLUMNS)
                                : select(added(tables.get(i)), "")))
            .collect(
                joining(
                    ", ",
                    "WITH ",
                    " SELECT CAST(row(*COLUMNS(*)) AS VARCHAR) FROM (" + batch + ")")),
        row -> row.getString(1));
  }

  private static List<String> added(List<String> table) {
    return table.stream().map(row -> row + ", 1").toList();
  }

  private static String select(List<String> rows, String more) {
    return "SELECT %s%s FROM (VALUES %s) AS t(k, v, s, sign, place)"
        .formatted(
            Sql.casts(COLUMNS),
            more,
            IntStream.range(0, rows.size())
                .mapToObj(i -> "(" + rows.get(i) + ", " + i + ")")
                .collect(joining(", ")));
  }

  private String value(int kinds) {
    int drawn = random.nextInt(kinds + 1);
    return drawn == kinds ? "NULL" : Integer.toString(drawn);
  }

  @Override
  public void close() {
    session.close();
    database.close();
  }
}
