package dev.tarn.engine.trace;

import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.trace.RunState.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Adds up a trace's events. */
final class RunFold {
  private final Trace trace;
  private final Map<String, Status> statuses = new LinkedHashMap<>();
  private final List<TableChange> changes = new ArrayList<>();
  private final List<String> files = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private TraceEvent.Counted progress = new TraceEvent.Counted(Map.of(), 0);
  private Status status = Status.RUNNING;
  private Optional<RunState.Failure> failure = Optional.empty();
  private Optional<AuditReport> audit = Optional.empty();
  private long elapsed;

  RunFold(Trace trace) {
    this.trace = trace;
  }

  void apply(Trace.Entry entry) {
    elapsed = entry.at();
    switch (entry.event()) {
      case TraceEvent.StepBegan _ -> {}
      case TraceEvent.Entered entered ->
          entered.nodes().forEach(node -> statuses.put(node, entered.status()));
      case TraceEvent.Counted counted -> progress = counted;
      case TraceEvent.Noted noted -> notes.add(noted.note());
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
        progress = new TraceEvent.Counted(Map.of(), 0);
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
    progress
        .rows()
        .forEach(
            (spelt, count) -> {
              PortRef output = PortRef.parse(spelt);
              rows.computeIfAbsent(output.node(), _ -> new LinkedHashMap<>())
                  .put(output.port(), count);
            });
    Map<String, RunState.NodeState> nodes = new LinkedHashMap<>();
    statuses.forEach(
        (node, state) ->
            nodes.put(node, new RunState.NodeState(state, rows.getOrDefault(node, Map.of()))));
    return new RunState(
        trace.run(),
        trace.pipeline(),
        Instant.ofEpochMilli(trace.started()),
        Duration.ofMillis(elapsed),
        status,
        status == Status.DONE ? 1 : progress.fraction(),
        nodes,
        List.copyOf(changes),
        List.copyOf(files),
        List.copyOf(notes),
        List.copyOf(warnings),
        audit,
        failure);
  }
}
