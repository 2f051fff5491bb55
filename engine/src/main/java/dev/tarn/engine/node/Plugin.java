package dev.tarn.engine.node;

import java.util.List;

/** A set of node types, found through {@link java.util.ServiceLoader}. */
public interface Plugin {
  List<NodeType> nodeTypes();
}
