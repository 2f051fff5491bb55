package dev.tarn.app.ide.canvas;

import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.NodeTypes;
import java.util.function.Consumer;
import javafx.scene.layout.VBox;

/** The searchable list of node types, to drag onto the canvas or to add with a key. */
public final class NodePalette extends VBox {
  public NodePalette(NodeTypes types, Consumer<NodeType> add) {}
}
