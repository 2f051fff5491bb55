package dev.tarn.engine.stream.window;

import dev.tarn.engine.compute.Database;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.stream.state.Bench;
import dev.tarn.engine.stream.state.Workshop;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Drives a window step by step, as a run does. */
final class Rig implements AutoCloseable {
  final Session session;
  private final WindowOperator operator;
  private final Path folder;
  private final int mostInMemory;
  private Workshop workshop;
  private Bench bench;
  private Operator.Running running;

  Rig(
      Database database,
      Path folder,
      WindowSettings settings,
      List<Column> columns,
      Edge edge,
      int mostInMemory) {
    this.session = database.session(new Cancellation());
    this.folder = folder;
    this.mostInMemory = mostInMemory;
    this.operator =
        WindowOperator.plan(
            settings,
            new Input("events", columns, edge, Optional.empty()),
            query ->
                session.describe(
                    "WITH events AS (" + Sql.noRows(columns) + ") FROM (" + query + ")"),
            session,
            ZoneOffset.UTC);
    open(Map.of());
  }

  static Map<String, Fragment> compute(List<String> aggregates) {
    Map<String, Fragment> compute = new LinkedHashMap<>();
    aggregates.forEach(sql -> compute.put("c" + compute.size(), new Fragment(sql, false)));
    return compute;
  }

  Operator.Running running() {
    return running;
  }

  Map<Gauge, Long> gauges() {
    return bench.gauges();
  }

  /** The flows hold until the next call. */
  Map<String, Flow> step(Flow input, Step step) {
    workshop.endStep();
    return running.step(List.of(input), step);
  }

  Map<String, Saved> checkpoint() {
    workshop.endStep();
    Map<String, Saved> saved = bench.save();
    bench.committed();
    return saved;
  }

  void restart() {
    resume(checkpoint());
  }

  void resume(Map<String, Saved> saved) {
    workshop.endStep();
    bench.close();
    open(saved);
  }

  private void open(Map<String, Saved> saved) {
    workshop = new Workshop(session);
    bench = new Bench(workshop, folder, saved, query -> query, _ -> true, _ -> {});
    running = operator.open(bench, mostInMemory);
    bench.keep(running);
  }

  @Override
  public void close() {
    workshop.endStep();
    bench.close();
    session.close();
  }
}
