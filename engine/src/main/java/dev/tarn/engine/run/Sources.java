package dev.tarn.engine.run;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Source;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.problem.TarnException;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/** The open sources of one run or preview. */
final class Sources implements AutoCloseable {
  private final Map<String, Source.Reader> readers = new LinkedHashMap<>();
  private final Map<String, Source.Step> steps = new HashMap<>();
  private final Plan plan;
  private final Session session;
  private final Set<PortRef> wanted;

  Sources(Plan plan, Session session, Set<PortRef> wanted) {
    this.plan = plan;
    this.session = session;
    this.wanted = wanted;
  }

  /** Opens the sources of the outputs that are wanted. */
  void open() {
    for (PlannedNode node : plan.nodes()) {
      if (node.operation() instanceof Operation.Read(Source source)) {
        Set<String> ports =
            node.outputs().keySet().stream()
                .filter(port -> wanted.contains(new PortRef(node.name(), port)))
                .collect(Collectors.toSet());
        if (!ports.isEmpty()) {
          open(node.name(), source, ports);
        }
      }
    }
  }

  private void open(String node, Source source, Set<String> ports) {
    try {
      readers
          .computeIfAbsent(node, _ -> source.open(session, ports))
          .next()
          .ifPresent(step -> steps.put(node, step));
    } catch (QueryException e) {
      throw diagnose(e, List.of(node)).orElseGet(() -> NodeFailure.at(node, e));
    } catch (TarnException e) {
      throw NodeFailure.at(node, e);
    }
  }

  /** A source's rows. */
  String query(PortRef output) {
    Source.Step step = steps.get(output.node());
    return step == null
        ? Sql.noRows(plan.node(output.node()).columns(output.port()))
        : requireNonNull(step.queries().get(output.port()));
  }

  /**
   * A query with the same rows that DuckDB takes to have about as many as the source expects.
   * Without that it may hold a large file in a join's hash table, and read it whole for a preview.
   * The added branch gives no row, but the optimiser does not look into its limit.
   */
  String sized(PortRef output, String query) {
    PlannedNode node = plan.node(output.node());
    OptionalLong rows =
        output.isMain() && node.operation() instanceof Operation.Read(Source source)
            ? source.estimatedRows()
            : OptionalLong.empty();
    return rows.isEmpty()
        ? query
        : "SELECT * FROM (%s) UNION ALL (SELECT %s FROM range(%s) LIMIT (SELECT 0))"
            .formatted(
                query,
                String.join(", ", Collections.nCopies(node.columns(output.port()).size(), "NULL")),
                rows.getAsLong());
  }

  Optional<Long> count(PortRef output) {
    return Optional.ofNullable(steps.get(output.node()))
        .map(step -> step.counts().get(output.port()));
  }

  /** What to throw if one of these nodes is a source that owns up to the failure. */
  Optional<TarnException> diagnose(QueryException failure, Collection<String> nodes) {
    for (String node : nodes) {
      Source.Reader reader = readers.get(node);
      switch (reader == null ? new Source.Diagnosis.NotMine() : reader.diagnose(failure)) {
        case Source.Diagnosis.NotMine _ -> {}
        case Source.Diagnosis.BadInput bad -> {
          return Optional.of(new NodeFailure(node, bad.message(), failure));
        }
        case Source.Diagnosis.Relearned _ -> {
          return Optional.of(new StartOver(node, failure));
        }
      }
    }
    return Optional.empty();
  }

  @Override
  public void close() {
    readers.values().forEach(Source.Reader::close);
  }
}
