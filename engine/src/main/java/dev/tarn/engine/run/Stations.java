package dev.tarn.engine.run;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.TableReference;
import dev.tarn.engine.stream.state.Bench;
import dev.tarn.engine.stream.state.Workshop;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The nodes of a running stream, which take each step's rows from the feeds to their readers. */
final class Stations implements AutoCloseable {
  private final Plan plan;
  private final Workshop workshop;
  private final Tallies tallies;
  private final BoundedRows bounded;
  private final Route route;
  private final Map<String, Bench> benches = new LinkedHashMap<>();
  private final Map<String, Feed.Reader> feeds = new LinkedHashMap<>();
  private final Map<String, Operator.Running> operators = new LinkedHashMap<>();

  /** Opens a node's workbench. */
  interface Benches {
    Bench open(PlannedNode node, Predicate<String> wanted);
  }

  Stations(Plan plan, Route route, Workshop workshop, Tallies tallies) {
    this.plan = plan;
    this.route = route;
    this.workshop = workshop;
    this.tallies = tallies;
    this.bounded = new BoundedRows(plan, workshop);
  }

  static Bench bench(
      PlannedNode node,
      Workshop workshop,
      Path folder,
      Map<String, Saved> saved,
      Predicate<String> wanted,
      Consumer<String> notes) {
    return new Bench(
        workshop,
        folder,
        saved,
        query -> TableReference.define(node.tables(), TableReference::sql, query),
        wanted,
        note -> notes.accept(node.name() + ": " + note));
  }

  /** Opens the feeds and the operators, and a bench for every node that keeps anything. */
  void open(Benches opener, Feed.Terms terms) {
    for (PlannedNode node : route.keepers()) {
      Bench bench = opener.open(node, port -> route.readers(new PortRef(node.name(), port)) > 0);
      benches.put(node.name(), bench);
      at(
          node.name(),
          () -> {
            if (node.operation() instanceof Operation.Follow(Feed feed)) {
              Feed.Reader reader = feed.open(bench, terms);
              feeds.put(node.name(), reader);
              bench.keep(reader);
            } else if (node.operation() instanceof Operation.Operate(Operator operator)) {
              Operator.Running running = operator.open(bench);
              operators.put(node.name(), running);
              bench.keep(running);
            }
            return bench;
          });
    }
  }

  /** Blames a node for a failure, or has the run start over if it asks for that. */
  static <T> T at(String node, Supplier<T> work) {
    try {
      return work.get();
    } catch (Feed.Relearned e) {
      throw new StartOver(node, e);
    } catch (TarnException e) {
      throw NodeFailure.at(node, e);
    }
  }

  Map<String, Bench> benches() {
    return benches;
  }

  Map<String, Feed.Reader> feeds() {
    return feeds;
  }

  /** The processing time at which some operator next wants a step. */
  long nextTimer() {
    return operators.values().stream()
        .mapToLong(Operator.Running::nextTimer)
        .min()
        .orElse(Micros.END);
  }

  /** The earliest watermark after {@code time} at which some operator has something to emit. */
  long nextDeadline(long time) {
    return operators.values().stream()
        .mapToLong(Operator.Running::nextDeadline)
        .filter(deadline -> deadline > time)
        .min()
        .orElse(Micros.END);
  }

  /**
   * Takes the feeds' rows through every node.
   *
   * @param sinks takes each sink's input
   */
  StepRows pass(Map<PortRef, Flow> arrived, Step step, BiConsumer<PlannedNode, Flow> sinks) {
    StepRows rows = new StepRows(plan, workshop.session(), tallies, bounded::flow);
    arrived.forEach(rows::put);
    for (PlannedNode node : route.nodes()) {
      try {
        pass(node, rows, step, sinks);
        for (String port : node.outputs().keySet()) {
          PortRef output = new PortRef(node.name(), port);
          if (route.rests(output) && !rows.flow(output).isAtRest()) {
            Flow flow = rows.flow(output);
            rows.put(output, workshop.hold(flow.rows()).flow(flow.watermarks()));
          }
        }
      } catch (QueryException e) {
        throw rows.blame(e, node);
      } catch (TarnException e) {
        throw NodeFailure.at(node.name(), e);
      }
    }
    return rows;
  }

  private void pass(
      PlannedNode node, StepRows rows, Step step, BiConsumer<PlannedNode, Flow> sinks) {
    List<Flow> inputs = node.from().stream().map(rows::flow).toList();
    Operator.Running operator = operators.get(node.name());
    if (operator != null) {
      operator
          .step(inputs, step)
          .forEach((port, flow) -> rows.put(new PortRef(node.name(), port), flow));
      return;
    }
    if (route.writes(node)) {
      sinks.accept(node, inputs.getFirst());
    }
    for (int i = 0; i < inputs.size(); i++) {
      for (String port : node.outputs().keySet()) {
        PortRef output = new PortRef(node.name(), port);
        if (node.inputs().get(i).edge().isStream() && route.readers(output) > 0) {
          rows.fuse(output, inputs.get(i));
        }
      }
    }
  }

  @Override
  public void close() {
    workshop.abandon();
    benches.values().forEach(Bench::close);
  }
}
