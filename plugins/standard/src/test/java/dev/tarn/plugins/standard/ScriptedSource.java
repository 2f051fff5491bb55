package dev.tarn.plugins.standard;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Source;
import dev.tarn.engine.problem.Cancellation;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** A source whose steps are given queries, and which runs an action as each step is read. */
public final class ScriptedSource implements NodeType, Source {
  private final List<String> steps;
  private final AtomicLong rowsRead = new AtomicLong();
  private volatile Runnable onRead = () -> {};

  /** Each step is a query with one BIGINT column, {@code n}. */
  public ScriptedSource(String... steps) {
    this.steps = List.of(steps);
  }

  /** How many rows DuckDB has really computed. */
  long rowsRead() {
    return rowsRead.get();
  }

  public void onRead(Runnable action) {
    onRead = action;
  }

  @Override
  public NodeSpec spec() {
    return new NodeSpec(
        "scripted",
        "Scripted",
        "Gives scripted rows.",
        NodeSpec.Category.SOURCE,
        "play",
        NodeSpec.Inputs.NONE,
        List.of());
  }

  @Override
  public Operation plan(NodeContext node) {
    return new Operation.Read(this);
  }

  @Override
  public String summary(Draft draft) {
    return "";
  }

  @Override
  public Map<String, List<Column>> columns() {
    return Map.of(MAIN, List.of(new Column("n", DataType.Simple.BIGINT)));
  }

  @Override
  public String explain(String port) {
    return steps.getFirst();
  }

  @Override
  public Content content(Cancellation cancellation) {
    return new Content(Map.of("script", Integer.toHexString(steps.hashCode())), false);
  }

  @Override
  public Source.Reader open(Session session, Set<String> wanted) {
    session.install(
        "seen",
        connection ->
            org.duckdb.DuckDBFunctions.scalarFunction()
                .withName("seen")
                .withParameter(long.class)
                .withReturnType(long.class)
                .withVolatile()
                .withVectorizedFunction(
                    (rows, _) -> {
                      rowsRead.addAndGet(rows.rowCount());
                      onRead.run();
                    })
                .register(connection));
    Iterator<String> remaining = steps.iterator();
    return new Source.Reader() {
      @Override
      public Optional<Step> next() {
        return remaining.hasNext()
            ? Optional.of(
                new Step(
                    Map.of(MAIN, "SELECT n FROM (" + remaining.next() + ") WHERE seen(n) IS NULL"),
                    Map.of()))
            : Optional.empty();
      }

      @Override
      public Diagnosis diagnose(QueryException failure) {
        return new Diagnosis.NotMine();
      }
    };
  }
}
