package dev.tarn.engine.node;

import java.util.List;

/** One kind of node. Implementations hold no state and are shared among threads. */
public interface NodeType {
  /** The name of every node's main output. */
  String MAIN = "";

  NodeSpec spec();

  /**
   * Says what a node stands for. It may look at files' first rows, but changes nothing. Settings
   * have been checked against their types, and columns that they name exist.
   *
   * @throws TarnException if the node is wrong; see {@link NodeContext#mistake}
   */
  Operation plan(NodeContext node);

  /** A few words for the node's card, from settings that may be unfinished or wrong. */
  String summary(Draft draft);

  /** The node's outputs, in the order in which they are drawn. */
  default List<String> outputs(Draft draft) {
    return List.of(MAIN);
  }
}
