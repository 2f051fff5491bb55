package dev.tarn.plugins.standard.stream;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.change.Changelog;
import java.util.List;

/** The {@code changelog} node. */
public final class ListChanges implements NodeType {
  private static final NodeSpec SPEC =
      new NodeSpec(
          "changelog",
          "Changelog",
          "Turns each addition and withdrawal into a plain row, which can be appended. It adds"
              + " _undo and _at, and after a window _timing and _pane.",
          NodeSpec.Category.RESHAPE,
          "list",
          NodeSpec.Inputs.ONE,
          List.of());

  @Override
  public NodeSpec spec() {
    return SPEC;
  }

  @Override
  public Operation plan(NodeContext node) {
    Input input = node.input();
    Changelog changelog = new Changelog(input.columns(), input.edge().hasPanes());
    for (Column added : changelog.added()) {
      if (Column.find(input.columns(), added.name()).isPresent()) {
        throw TarnException.invalid(
            "%s has a column %s already. Rename it first.".formatted(input.name(), added.name()));
      }
    }
    return new Operation.Operate(changelog);
  }

  @Override
  public String summary(Draft draft) {
    return "changes as rows";
  }
}
