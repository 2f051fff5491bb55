package dev.tarn.engine.workspace;

import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.run.RunRequest;
import dev.tarn.engine.sql.SqlFunction;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.trace.RunState;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * An open project. Safe to share among threads. Methods that take a {@link Cancellation} can be
 * slow, and throw {@link TarnException} with a message for the user.
 */
public final class Workspace implements AutoCloseable {
  private Workspace() {}

  /** Quick, and writes nothing: DuckDB starts on first use. */
  public static Workspace open(Project project, NodeTypes types) {
    throw new UnsupportedOperationException();
  }

  public Project project() {
    throw new UnsupportedOperationException();
  }

  public NodeTypes nodeTypes() {
    throw new UnsupportedOperationException();
  }

  public Lake lake() {
    throw new UnsupportedOperationException();
  }

  /** Checks a pipeline. Mistakes are in the plan, not thrown. */
  public Plan plan(
      PipelineDocument document, Map<String, String> params, Cancellation cancellation) {
    throw new UnsupportedOperationException();
  }

  /**
   * The first rows of an output; for a sink, the rows that it would write. Nothing is committed,
   * and mistakes in nodes that the output does not depend on do not matter.
   */
  public Rows preview(Plan plan, PortRef output, RowRequest request, Cancellation cancellation) {
    throw new UnsupportedOperationException();
  }

  /** The first rows of a version of a table. */
  public Rows rows(
      TableName table, TableVersion version, RowRequest request, Cancellation cancellation) {
    throw new UnsupportedOperationException();
  }

  /**
   * Plans a pipeline afresh and runs it. A failure or a cancellation is told by the state returned.
   *
   * @param watcher hears of progress about ten times a second, on any thread
   * @throws TarnException if the pipeline is invalid or already running
   */
  public RunState run(RunRequest request, Consumer<RunState> watcher, Cancellation cancellation) {
    throw new UnsupportedOperationException();
  }

  /** How a pipeline's latest run ended, if its trace is still there. */
  public Optional<RunState> lastRun(String pipeline) {
    throw new UnsupportedOperationException();
  }

  /** The functions that expressions may call, in name order. Slow the first time. */
  public List<SqlFunction> functions() {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}
}
