package dev.tarn.app.ide.canvas.diagram;

import dev.tarn.app.ide.editor.Selection;
import dev.tarn.engine.pipeline.PortRef;

/**
 * A drawn edge.
 *
 * @param input its index among the inputs of the node that it leads to
 */
public record Link(PortRef from, String to, int input, Route route) {
  public Selection.Edge edge() {
    return new Selection.Edge(from, to);
  }

  public boolean touches(String node) {
    return to.equals(node) || from.node().equals(node);
  }
}
