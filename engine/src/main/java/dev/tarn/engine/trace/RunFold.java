package dev.tarn.engine.trace;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.trace.RunState.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Adds up a trace's events. */
final class RunFold {
  private final String run;
  private final String pipeline;
  private final long started;
  private final Map<String, Status> statuses = new LinkedHashMap<>();
  private final List<TableChange> changes = new ArrayList<>();
  private final Set<String> files = new LinkedHashSet<>();
  private final Set<String> upkeep = new LinkedHashSet<>();

  /** By their own text, or by the maintenance node whose latest word they are. */
  private final Map<String, String> notes = new LinkedHashMap<>();

  private final List<String> warnings = new ArrayList<>();
  private final Map<String, Long> counts = new LinkedHashMap<>();
  private double fraction;
  private Status status = Status.RUNNING;
  private Optional<RunState.Failure> failure = Optional.empty();
  private Optional<AuditReport> audit = Optional.empty();
  private Optional<StreamFold> stream = Optional.empty();
  private List<TableChange> streamedBefore = List.of();
  private List<TableChange> streamed = List.of();
  private long elapsed;

  RunFold(String run, String pipeline, long started) {
    this.run = run;
    this.pipeline = pipeline;
    this.started = started;
  }

  void apply(Trace.Entry entry) {
    elapsed = entry.at();
    switch (entry.event()) {
      case TraceEvent.StepBegan _ -> {}
      case TraceEvent.StreamBegan began -> {
        // A stream that was planned again has committed these before.
        streamedBefore = streamed;
        stream = Optional.of(new StreamFold(began));
      }
      case TraceEvent.Stepped step -> stream.ifPresent(fold -> fold.apply(step));
      case TraceEvent.Gauged gauged -> stream.ifPresent(fold -> fold.apply(gauged));
      case TraceEvent.Checkpointed checkpoint -> {
        streamed = TableChange.totals(streamedBefore, checkpoint.totals());
        stream.ifPresent(fold -> fold.apply(checkpoint));
      }
      case TraceEvent.Maintained(String node, long turn, String sentence) -> {
        upkeep.add(node);
        notes.put(
            node,
            turn == 1
                ? sentence
                : "%s ran %s times. The last: %s".formatted(node, Counts.grouped(turn), sentence));
      }
      case TraceEvent.Entered entered ->
          entered.nodes().forEach(node -> statuses.put(node, entered.status()));
      case TraceEvent.Counted counted -> {
        counts.putAll(counted.rows());
        fraction = counted.fraction();
      }
      case TraceEvent.Noted noted -> notes.put(noted.note(), noted.note());
      case TraceEvent.Warned warned ->
          warnings.add(
              warned.node().isEmpty() ? warned.message() : warned.node() + ": " + warned.message());
      case TraceEvent.Audited audited -> audit = Optional.of(audited.report());
      case TraceEvent.Committed committed -> changes.addAll(committed.changes());
      case TraceEvent.Published published -> files.add(published.target());
      case TraceEvent.Restarted _ -> {
        statuses.clear();
        notes.clear();
        warnings.clear();
        counts.clear();
        fraction = 0;
      }
      case TraceEvent.Ended ended -> end(ended);
    }
  }

  private void end(TraceEvent.Ended ended) {
    status = ended.status();
    statuses.replaceAll(
        (_, old) ->
            old != Status.RUNNING ? old : status == Status.FAILED ? Status.CANCELLED : status);
    if (status == Status.FAILED) {
      Optional<String> node = Optional.of(ended.node()).filter(name -> !name.isEmpty());
      node.ifPresent(name -> statuses.put(name, Status.FAILED));
      failure = Optional.of(new RunState.Failure(node, ended.message()));
    }
  }

  RunState state() {
    Map<String, Map<String, Long>> rows = new HashMap<>();
    counts.forEach(
        (spelt, count) -> {
          PortRef output = PortRef.parse(spelt);
          rows.computeIfAbsent(output.node(), _ -> new LinkedHashMap<>()).put(output.port(), count);
        });
    Map<String, RunState.NodeState> nodes = new LinkedHashMap<>();
    statuses.forEach(
        (node, state) ->
            nodes.put(node, new RunState.NodeState(state, rows.getOrDefault(node, Map.of()))));
    return new RunState(
        run,
        pipeline,
        Instant.ofEpochMilli(started),
        Duration.ofMillis(elapsed),
        status,
        status == Status.DONE ? 1 : fraction,
        nodes,
        Stream.concat(changes.stream(), streamed.stream()).toList(),
        List.copyOf(files),
        List.copyOf(notes.values()),
        List.copyOf(warnings),
        audit,
        failure,
        Set.copyOf(upkeep),
        stream.map(fold -> fold.state(counts)));
  }
}
