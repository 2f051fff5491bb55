package dev.tarn.engine.run;

import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.trace.Figures;
import dev.tarn.engine.trace.Recorder;
import dev.tarn.engine.trace.StreamState;
import dev.tarn.engine.trace.TraceEvent;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Keeps a running stream's figures, and records them whenever another thread asks. */
final class StreamMeter implements StreamWatcher {
  private static final long RATE_OVER_NANOS = 5_000_000_000L;

  private final Plan plan;
  private final Route route;
  private final Tallies tallies;
  private final Recorder recorder;
  private final StreamControl control;
  private final List<PortRef> outputs = new ArrayList<>();
  private final Map<String, Long> watermarks = new ConcurrentHashMap<>();
  private final Map<String, Map<Gauge, Long>> gauges = new ConcurrentHashMap<>();
  private final Deque<Reading> readings = new ArrayDeque<>();
  private List<TableChange> totals = List.of();
  private volatile long steps;

  private record Reading(long nanos, Map<String, Long> rows) {}

  StreamMeter(Plan plan, Route route, Tallies tallies, Recorder recorder, StreamControl control) {
    this.plan = plan;
    this.route = route;
    this.tallies = tallies;
    this.recorder = recorder;
    this.control = control;
    for (PlannedNode node : route.nodes()) {
      node.outputs().keySet().stream()
          .map(port -> new PortRef(node.name(), port))
          .filter(output -> node.isSink() || route.readers(output) > 0)
          .forEach(outputs::add);
    }
  }

  /** Records that the stream goes on from the checkpoint of that number. */
  void begin(ZoneId zone, long checkpoint, Map<String, TableName> kept) {
    Map<String, TraceEvent.Shape> shapes = new LinkedHashMap<>();
    for (PortRef output : outputs) {
      PlannedNode node = plan.node(output.node());
      if (!node.isSink()) {
        shapes.put(
            output.toString(),
            TraceEvent.Shape.of(node.columns(output.port()), node.edge(output.port()).kind()));
      }
    }
    List<String> sources =
        route.nodes().stream()
            .filter(node -> node.operation() instanceof Operation.Follow)
            .map(PlannedNode::name)
            .toList();
    recorder.add(
        new TraceEvent.StreamBegan(
            zone.getId(), route.isScripted(), checkpoint, sources, shapes, kept));
  }

  @Override
  public void stepped(StepView step) {
    for (PortRef output : step.outputs().reversed()) {
      watermarks.merge(output.node(), step.flow(output).watermarks().end(), Math::max);
    }
    read(step::gauges);
    steps = step.number();
  }

  /** Reads the nodes' gauges, on the run's thread. */
  void read(Function<String, Map<Gauge, Long>> source) {
    route.keepers().forEach(node -> gauges.put(node.name(), source.apply(node.name())));
  }

  @Override
  public void checkpointed(long number, List<TableChange> changes) {
    totals = TableChange.totals(totals, changes);
    recorder.add(new TraceEvent.Checkpointed(number, steps, changes, totals));
  }

  /** Records the counts and figures so far. Any thread may call it. */
  synchronized void sample() {
    Reading now = new Reading(System.nanoTime(), tallies.sample(outputs));
    readings.add(now);
    while (now.nanos() - readings.getFirst().nanos() > RATE_OVER_NANOS) {
      readings.remove();
    }
    Reading then = readings.getFirst();
    double seconds = Math.max(0.1, (now.nanos() - then.nanos()) / 1e9);
    Map<String, Long> lately = new LinkedHashMap<>();
    for (PortRef output : outputs) {
      String name = output.toString();
      long rows = now.rows().getOrDefault(name, 0L) - then.rows().getOrDefault(name, 0L);
      lately.merge(output.node(), route.kept().contains(output) ? 0 : rows, Long::sum);
    }
    Map<String, Figures> nodes = new LinkedHashMap<>();
    lately.forEach(
        (node, rows) ->
            nodes.put(
                node,
                new Figures(
                    rows / seconds,
                    watermarks.getOrDefault(node, Micros.START),
                    gauges.getOrDefault(node, Map.of()))));
    StreamState.Pace pace =
        control.isStopping()
            ? StreamState.Pace.STOPPING
            : control.isPaused() ? StreamState.Pace.PAUSED : StreamState.Pace.FLOWING;
    recorder.add(new TraceEvent.Counted(now.rows(), 0));
    recorder.add(new TraceEvent.Gauged(pace, steps, nodes));
  }
}
