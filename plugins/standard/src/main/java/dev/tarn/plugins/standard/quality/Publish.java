package dev.tarn.plugins.standard.quality;

import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import java.util.List;

/** The {@code publish} node. */
public final class Publish implements NodeType {
  private static final NodeSpec SPEC =
      new NodeSpec(
          "publish",
          "Publish",
          "Makes the audited snapshots of all its inputs current, together. If a rule fails, none"
              + " of the run's writes take effect. Its output is its first input's table.",
          NodeSpec.Category.QUALITY,
          "upload-cloud",
          NodeSpec.Inputs.atLeast(1),
          List.of());

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    return new Operation.Publish();
  }

  @Override
  public String summary(Draft draft) {
    return "if every audit passes";
  }
}
