package dev.tarn.engine.run;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Fusion;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableWrite;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One output's rows as a single query that writes nothing, with the sources that it has open. */
final class Draw implements AutoCloseable {
  private static final String INPUT = Sql.name("tarn:input");

  private final Plan plan;
  private final Session session;
  private final PortRef output;
  private final Sources sources;
  private final OneStep operators;

  Draw(Plan plan, PortRef output, Session session) {
    this.plan = plan;
    this.session = session;
    this.output = output;
    this.operators = new OneStep(session);
    Set<PortRef> wanted = new HashSet<>(Set.of(output));
    for (PlannedNode node : plan.nodes().reversed()) {
      if (node.outputs().keySet().stream()
          .anyMatch(port -> wanted.contains(new PortRef(node.name(), port)))) {
        wanted.addAll(node.from());
      }
    }
    sources = new Sources(plan, session, wanted);
  }

  Sources sources() {
    return sources;
  }

  Fusion.Fused query() {
    sources.open();
    return query(output);
  }

  private Fusion.Fused query(PortRef root) {
    return Fusion.fuse(
        plan,
        root,
        new Fusion.Ends() {
          @Override
          public Optional<String> leaf(PortRef port) {
            PlannedNode node = plan.node(port.node());
            if (node.operation() instanceof Operation.Read) {
              return Optional.of(sources.query(port));
            }
            if (node.operation() instanceof Operation.Operate(Operator operator)) {
              return Optional.of(operated(node, operator, port));
            }
            // The reader's own preview shows all its rows, not just those its filter may keep.
            return node.scan()
                .map(table -> port.equals(output) ? table.scan().sql(RowFilter.ANY) : table.sql());
          }

          @Override
          public String sized(PortRef port, String query) {
            return sources.sized(port, query);
          }

          @Override
          public String around(PortRef port, String query) {
            PlannedNode node = plan.node(port.node());
            return node.operation() instanceof Operation.WriteTable write
                ? asIfWritten(node, write.write(), query)
                : query;
          }
        });
  }

  private String operated(PlannedNode node, Operator operator, PortRef port) {
    try {
      return operators.rows(node, operator, port.port(), input -> query(input).sql());
    } catch (QueryException e) {
      throw sources
          .diagnose(e, plan.nodes().stream().map(PlannedNode::name).toList())
          .orElseGet(() -> NodeFailure.at(node.name(), e));
    }
  }

  /** The table as the write would leave it. */
  private String asIfWritten(PlannedNode node, TableWrite write, String input) {
    List<Column> columns = node.columns(NodeType.MAIN);
    // A source can be read only once, and to read it twice it must be kept.
    boolean isReadTwice =
        write.mode() == TableWrite.Mode.UPSERT
            || write.mode() == TableWrite.Mode.REPLACE_PARTITIONS;
    String rows = isReadTwice ? "FROM " + INPUT : input;
    List<String> parts =
        List.of(plan.lake().kept(write, node.input().columns(), rows, session), rows);
    return (isReadTwice ? "WITH " + INPUT + " AS MATERIALIZED (" + input + ") " : "")
        + "SELECT "
        + Sql.casts(columns)
        + " FROM "
        + parts.stream()
            .map(part -> "(" + part + ")")
            .collect(joining(" UNION ALL BY NAME ", "(", ")"));
  }

  @Override
  public void close() {
    try (sources) {
      operators.close();
    }
  }
}
