package dev.tarn.engine.run;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.plan.Surroundings;
import dev.tarn.engine.stream.state.Bench;
import dev.tarn.engine.stream.state.Contents;
import dev.tarn.engine.stream.state.Workshop;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * A stream from its start, which writes nothing and leaves no checkpoint: a preview, or a query.
 */
public final class Rehearsal implements StreamLoop.Keeping, AutoCloseable {
  private static final long PREVIEW_ROWS = 20_000;
  private static final long PREVIEW_STEPS = 2_000;

  private final Surroundings surroundings;
  private final Plan plan;
  private final Route route;
  private final Workshop workshop;
  private final Tallies tallies;
  private final Stations stations;
  private final Scratch scratch = new Scratch();

  /** Readies what some stream outputs need. */
  public Rehearsal(Surroundings surroundings, Plan plan, Set<PortRef> watched) {
    this.surroundings = surroundings;
    this.plan = plan;
    this.route = new Route(plan, Set.of(), watched);
    this.workshop = new Workshop(surroundings.files());
    this.tallies = new Tallies(plan, surroundings.files());
    this.stations = new Stations(plan, route, workshop, tallies);
  }

  /** Runs once. The options' watcher sees the rows. */
  public void run(StreamOptions options) {
    stations.open(
        (node, wanted) ->
            Stations.bench(
                node,
                workshop,
                scratch.folder(stations.benches().size()),
                Map.of(),
                wanted,
                _ -> {}),
        new Feed.Terms(
            options.follow(), options.drain(), false, new LiveLake(surroundings.lake())));
    new StreamLoop(plan, route, workshop, stations, this, options, Micros.START).run();
  }

  /** A query for the table that an output comes to, over the stream's first rows. */
  String preview(PortRef output) {
    return table(
        output,
        (int) PREVIEW_ROWS,
        step ->
            step.number() >= PREVIEW_STEPS
                || stations.feeds().keySet().stream()
                        .mapToLong(feed -> tallies.rows(PortRef.main(feed)))
                        .sum()
                    >= PREVIEW_ROWS);
  }

  /** The same over all the rows that there are now, or until a step is enough. */
  String table(PortRef output, int batchRows, Predicate<StreamWatcher.StepView> isEnough) {
    PlannedNode node = plan.node(output.node());
    Bench bench =
        Stations.bench(node, workshop, scratch.folder("preview"), Map.of(), _ -> true, _ -> {});
    stations.benches().put("", bench);
    Contents contents = new Contents(bench, node.columns(output.port()), node.edge(output.port()));
    StreamControl control = new StreamControl();
    StreamWatcher collector =
        step -> {
          try {
            contents.apply(step.flow(output));
          } catch (QueryException e) {
            throw NodeFailure.at(output.node(), e);
          }
          if (isEnough.test(step)) {
            control.stop();
          }
        };
    run(new StreamOptions(false, true, true, batchRows, control, collector));
    return contents.rows();
  }

  @Override
  public void write(PlannedNode sink, Flow rows) {
    throw new IllegalStateException("A rehearsal has no sinks");
  }

  @Override
  public void stepped(StepRows rows) {}

  @Override
  public void checkpoint(long now, boolean isLast) {}

  @Override
  public Map<Gauge, Long> gauges(String node) {
    return Optional.ofNullable(stations.benches().get(node)).map(Bench::gauges).orElse(Map.of());
  }

  @Override
  public void close() {
    try (scratch;
        tallies) {
      stations.close();
    }
  }
}
