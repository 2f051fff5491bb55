package dev.tarn.engine.run;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.lake.LakeTransaction;
import dev.tarn.engine.lake.TableScan;
import dev.tarn.engine.node.EdgeKind;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Sink;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.table.TableWrite;
import dev.tarn.engine.trace.Recorder;
import dev.tarn.engine.trace.RunState;
import dev.tarn.engine.trace.TraceEvent;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Where one attempt's rows go, out of sight until the commit. Closing discards the rest. */
final class Sinks implements AutoCloseable {
  private final Plan plan;
  private final Session session;
  private final Recorder recorder;
  private final LakeTransaction transaction;
  private final Map<String, Map<String, String>> summaries = new HashMap<>();
  private final Map<PlannedNode, Sink.Writer> writers = new LinkedHashMap<>();
  private final Set<TableName> written = new HashSet<>();

  Sinks(Plan plan, Lake lake, Session session, Recorder recorder) {
    this.plan = plan;
    this.session = session;
    this.recorder = recorder;
    this.transaction = lake.begin(plan.lake(), session);
  }

  /**
   * Decides which sinks take part, which is all but the appends that were made before.
   *
   * @param provenance what every snapshot of this run records
   */
  Set<String> choose(RunRequest request, Map<String, String> provenance) {
    AppendGuard guard = new AppendGuard(plan, request.pipeline(), session);
    for (PlannedNode node : plan.nodes().stream().filter(PlannedNode::isSink).toList()) {
      Map<String, String> summary = new HashMap<>(provenance);
      if (node.operation() instanceof Operation.WriteTable(TableWrite write)
          && write.mode() == TableWrite.Mode.APPEND
          && node.kind() == EdgeKind.BOUNDED) {
        try {
          AppendGuard.Batch batch = guard.batch(node);
          if (!request.again() && guard.isHeld(batch, write.table())) {
            recorder.add(new TraceEvent.Entered(RunState.Status.SKIPPED, List.of(node.name())));
            recorder.add(
                new TraceEvent.Noted(
                    write.table()
                        + " already holds these rows, from the same pipeline and inputs, so "
                        + node.name()
                        + " appended nothing."));
            continue;
          }
          summary.putAll(batch.summary());
        } catch (TarnException e) {
          throw NodeFailure.at(node.name(), e);
        }
      }
      summaries.put(node.name(), summary);
    }
    return summaries.keySet();
  }

  /** Runs {@code query} into a sink, and returns the number of rows. */
  long write(PlannedNode node, String query) {
    return switch (node.operation()) {
      case Operation.Write(Sink sink) ->
          writers.computeIfAbsent(node, _ -> sink.open(session)).write(query);
      case Operation.WriteTable(TableWrite write) -> {
        written.add(write.table());
        yield transaction.write(
            write, node.input().columns(), query, requireNonNull(summaries.get(node.name())));
      }
      case Operation.Transform _,
          Operation.Audit _,
          Operation.Publish _,
          Operation.Read _,
          Operation.ReadTable _,
          Operation.Maintain _ ->
          throw new IllegalArgumentException(node.name());
    };
  }

  /** A table as this run has left it so far. */
  TableScan staged(TableName table) {
    return written.contains(table)
        ? transaction.staged(table)
        : plan.lake().scan(table, TableVersion.CURRENT);
  }

  /** Commits the tables and then puts the files in place. Once begun, it is not cancelled. */
  void commit() {
    session.cancellation().check();
    if (!written.isEmpty()) {
      recorder.add(new TraceEvent.Committed(transaction.commit()));
    }
    writers.forEach(
        (node, writer) -> {
          try {
            writer.publish();
          } catch (TarnException e) {
            throw NodeFailure.at(node.name(), e);
          }
          recorder.add(
              new TraceEvent.Published(((Operation.Write) node.operation()).sink().target()));
        });
  }

  @Override
  public void close() {
    try (transaction) {
      writers.values().forEach(Sink.Writer::close);
    }
  }
}
