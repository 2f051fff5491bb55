package dev.tarn.engine.plan;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.node.EdgeKind;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Problem;
import java.util.List;
import java.util.Optional;

/**
 * A checked pipeline. It exists even where the pipeline is wrong, with as much as could be typed.
 */
public final class Plan {
  private Plan() {}

  public PipelineDocument document() {
    throw new UnsupportedOperationException();
  }

  /** Every problem, the document's own too, in the file's order. */
  public List<Problem> problems() {
    throw new UnsupportedOperationException();
  }

  public boolean isRunnable() {
    return problems().stream().noneMatch(Problem::isError);
  }

  /** An output's columns; empty if its node or one before it is wrong. */
  public Optional<List<Column>> columns(PortRef output) {
    throw new UnsupportedOperationException();
  }

  public Optional<EdgeKind> kind(PortRef output) {
    throw new UnsupportedOperationException();
  }

  /** Those of a node's inputs whose columns are known, even if the node itself is wrong. */
  public List<Input> inputs(String node) {
    throw new UnsupportedOperationException();
  }

  /** The fused query that gives an output, for people to read. */
  public Optional<String> sql(PortRef output) {
    throw new UnsupportedOperationException();
  }
}
