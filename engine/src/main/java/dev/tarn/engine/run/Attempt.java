package dev.tarn.engine.run;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Source;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Fusion;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.trace.Recorder;
import dev.tarn.engine.trace.RunState.Status;
import dev.tarn.engine.trace.TraceEvent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Takes a plan's bounded rows through every stage into their sinks, which then all commit. */
final class Attempt implements Fusion.Ends, AutoCloseable {
  /** A query that has read all its rows may still have to sort or write them. */
  private static final double MOST_WHILE_RUNNING = 0.95;

  private final Plan plan;
  private final Session session;
  private final Recorder recorder;
  private final Sinks sinks;
  private final Schedule schedule;
  private final Sources sources;
  private final Tallies tallies;
  private final OneStep operators;
  private final Set<PortRef> kept = new HashSet<>();
  private final Set<PortRef> counted = new HashSet<>();
  private final Set<PortRef> begun = ConcurrentHashMap.newKeySet();
  private volatile List<String> running = List.of();
  private volatile int stagesDone;
  private double fraction;

  Attempt(Plan plan, Session session, Recorder recorder, Sinks sinks, Set<String> chosen) {
    this.plan = plan;
    this.session = session;
    this.recorder = recorder;
    this.sinks = sinks;
    this.schedule = Schedule.of(plan, chosen);
    this.sources = new Sources(plan, session, schedule.needed());
    this.operators = new OneStep(session);
    this.tallies = new Tallies(plan, session);
  }

  void run() {
    session.trackProgress();
    sources.open();
    recorder.add(new TraceEvent.StepBegan(1));
    for (int i = 0; i < schedule.stages().size(); i++) {
      run(schedule.stages().get(i));
      running = List.of();
      stagesDone = i + 1;
    }
    kept.forEach(output -> session.execute("DROP TABLE " + table(output)));
    sinks.commit();
  }

  /** Records the progress so far. Any thread may call it. */
  synchronized void sample() {
    fraction =
        Math.max(fraction, (stagesDone + stageProgress()) / Math.max(1, schedule.stages().size()));
    recorder.add(new TraceEvent.Counted(tallies.sample(begun), Math.min(1, fraction)));
  }

  /** By the rows read from sources that can guess their size, of which DuckDB knows nothing. */
  private double stageProgress() {
    long expected = 0;
    long read = 0;
    for (String node : running) {
      if (plan.node(node).operation() instanceof Operation.Read(Source source)) {
        long rows = source.estimatedRows().orElse(0);
        expected += rows;
        read += Math.min(rows, tallies.rows(PortRef.main(node)));
      }
    }
    return MOST_WHILE_RUNNING
        * (expected > 0 ? (double) read / expected : session.progress().orElse(0));
  }

  private void run(Schedule.Stage stage) {
    String owner = stage instanceof Schedule.Feed feed ? feed.sink().name() : stage.root().node();
    Fusion.Fused query = NodeFailure.within(owner, () -> Fusion.fuse(plan, stage.root(), this));
    List<PortRef> outputs = new ArrayList<>(query.parts().keySet());
    if (stage instanceof Schedule.Feed) {
      outputs.add(PortRef.main(owner));
    }
    List<String> nodes = outputs.stream().filter(begun::add).map(PortRef::node).distinct().toList();
    running = nodes;
    enter(Status.RUNNING, nodes);
    try {
      switch (stage) {
        case Schedule.Feed feed -> sinks.write(feed.sink(), query.sql());
        case Schedule.Keep keep -> {
          session.execute(
              "CREATE OR REPLACE TEMPORARY TABLE " + table(keep.root()) + " AS " + query.sql());
          kept.add(keep.root());
        }
      }
    } catch (QueryException e) {
      throw Blame.of(e, query, owner, plan, sources, session);
    } catch (TarnException e) {
      throw NodeFailure.at(owner, e);
    }
    // A sink is done only once its rows are committed.
    enter(Status.DONE, nodes.stream().filter(node -> !plan.node(node).isSink()).toList());
  }

  private void enter(Status status, List<String> nodes) {
    if (!nodes.isEmpty()) {
      recorder.add(new TraceEvent.Entered(status, nodes));
    }
  }

  @Override
  public Optional<String> leaf(PortRef output) {
    PlannedNode node = plan.node(output.node());
    if (kept.contains(output)) {
      return Optional.of("SELECT * FROM " + table(output));
    }
    return switch (node.operation()) {
      case Operation.Read _ -> Optional.of(sources.query(output));
      case Operation.Operate operate ->
          Optional.of(
              NodeFailure.within(
                  node.name(),
                  () -> operators.rows(node, operate.operator(), output.port(), this::operand)));
      case Operation.ReadTable _ ->
          node.scan().map(table -> NodeFailure.within(node.name(), table::sql));
      case Operation.WriteTable write ->
          Optional.of(sinks.staged(write.write().table()).sql(RowFilter.ANY));
      case Operation.Transform _,
          Operation.Follow _,
          Operation.Audit _,
          Operation.Publish _,
          Operation.Write _,
          Operation.Maintain _ ->
          Optional.empty();
    };
  }

  /** An operator's input, computed by a query of its own. */
  private String operand(PortRef input) {
    if (!kept.contains(input) && plan.node(input.node()).scan().isEmpty()) {
      run(new Schedule.Keep(input));
    }
    return Fusion.fuse(plan, input, this).sql();
  }

  @Override
  public String sized(PortRef output, String query) {
    return kept.contains(output) ? query : sources.sized(output, query);
  }

  /** Counts an output's rows the first time that a query gives them. */
  @Override
  public String around(PortRef output, String query) {
    if (!counted.add(output)) {
      return query;
    }
    PlannedNode node = plan.node(output.node());
    Optional<Long> known =
        node.scan()
            .flatMap(table -> table.scan().rowCount().stream().boxed().findFirst())
            .or(() -> sources.count(output));
    known.ifPresent(rows -> tallies.add(output, rows));
    return known.isPresent() ? query : tallies.around(output, query);
  }

  private static String table(PortRef output) {
    return "temp.main." + Sql.name("kept " + output);
  }

  @Override
  public void close() {
    try (operators;
        tallies;
        sources) {
      sample();
    }
  }
}
