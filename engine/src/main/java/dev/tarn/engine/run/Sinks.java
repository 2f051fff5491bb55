package dev.tarn.engine.run;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.audit.Staging;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.LakeTransaction;
import dev.tarn.engine.lake.TableScan;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Sink;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.plan.Surroundings;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableChange;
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
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Where one attempt's rows go, out of sight until the commit. Closing discards the rest. */
final class Sinks implements AutoCloseable {
  private final Surroundings surroundings;
  private final Plan plan;
  private final Session session;
  private final Recorder recorder;
  private final LakeTransaction transaction;
  private final Map<String, Map<String, String>> summaries = new HashMap<>();
  private final Map<PlannedNode, Sink.Writer> writers = new LinkedHashMap<>();
  private final Set<TableName> written = new HashSet<>();

  private Optional<Staging> staging = Optional.empty();

  Sinks(Surroundings surroundings, Plan plan, Session session, Recorder recorder) {
    this.surroundings = surroundings;
    this.plan = plan;
    this.session = session;
    this.recorder = recorder;
    this.transaction = surroundings.lake().begin(plan.lake(), session);
  }

  /**
   * Decides which sinks take part, which is all but the appends that were made before.
   *
   * @param provenance what every snapshot of this run records
   */
  Set<String> choose(RunRequest request, Map<String, String> provenance) {
    AppendGuard guard = new AppendGuard(plan, request.pipeline(), session);
    for (PlannedNode node :
        plan.nodes().stream().filter(node -> node.isSink() && !node.streams()).toList()) {
      Map<String, String> summary = new HashMap<>(provenance);
      if (node.operation() instanceof Operation.WriteTable(TableWrite write)
          && write.mode() == TableWrite.Mode.APPEND) {
        try {
          AppendGuard.Batch batch = guard.batch(node);
          if (!request.again() && guard.isHeld(batch, write.table())) {
            recorder.add(new TraceEvent.Entered(RunState.Status.SKIPPED, List.of(node.name())));
            recorder.add(
                new TraceEvent.Noted(
                    write.table()
                        + " already holds these rows, from the same pipeline and inputs, so "
                        + node.name()
                        + RunState.APPENDED_NOTHING));
            continue;
          }
          summary.putAll(batch.summary());
        } catch (TarnException e) {
          throw NodeFailure.at(node.name(), e);
        }
      }
      summaries.put(node.name(), summary);
    }
    List<String> files =
        plan.nodes().stream()
            .flatMap(
                node ->
                    node.operation() instanceof Operation.Write(Sink sink)
                        ? Stream.of(sink.target())
                        : Stream.empty())
            .toList();
    Staging.Origin origin =
        new Staging.Origin(
            requireNonNull(provenance.get(SnapshotInfo.RUN)),
            request.pipeline(),
            request.again(),
            files);
    staging = Staging.begin(surroundings, plan, origin, summaries.keySet());
    return summaries.keySet();
  }

  /** Runs {@code query} into a sink, and returns the number of rows. */
  long write(PlannedNode node, String query) {
    return switch (node.operation()) {
      case Operation.Write(Sink sink) ->
          writers.computeIfAbsent(node, _ -> sink.open(session)).write(query);
      case Operation.WriteTable(TableWrite write) -> {
        written.add(write.table());
        List<Column> input = node.input().columns();
        Map<String, String> summary = requireNonNull(summaries.get(node.name()));
        yield staging.isPresent()
            ? staging.get().write(transaction, session, write, input, query, summary)
            : transaction.write(write, input, query, summary);
      }
      case Operation.Transform _,
          Operation.Follow _,
          Operation.Operate _,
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

  /**
   * Commits the tables, by way of their audits if they have any, and then puts the files in place.
   */
  void commit() {
    session.cancellation().check();
    if (!written.isEmpty()) {
      List<TableChange> changes = transaction.commit();
      recorder.add(
          new TraceEvent.Committed(
              staging
                  .map(branch -> new Auditing(plan, branch, recorder).settle(changes))
                  .orElse(changes)));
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
    try (Staging _ = staging.orElse(null);
        transaction) {
      writers.values().forEach(Sink.Writer::close);
    }
  }
}
