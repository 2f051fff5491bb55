package dev.tarn.engine.edit;

import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.Point;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.pipeline.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The edits that a canvas makes. Where an input's name changes, the SQL that used the old name
 * follows. An edit that cannot be made throws a {@link TarnException} that says why.
 */
public final class Wiring {
  private final NodeTypes types;

  /** A changed pipeline, and the nodes that the change added. */
  public record Added(Pipeline pipeline, List<String> nodes) {}

  public Wiring(NodeTypes types) {
    this.types = types;
  }

  /** A node's outputs: those its type declares, then any others that nodes read from it. */
  public List<String> outputs(Pipeline pipeline, PipelineNode node) {
    throw new UnsupportedOperationException(types.ids().toString());
  }

  /** Adds a node, under a free and valid name that is as near to {@code wish} as can be. */
  public Added add(
      Pipeline pipeline, String type, String wish, Map<String, Value> settings, Point at) {
    throw new UnsupportedOperationException();
  }

  /**
   * Removes nodes and their edges. Where one had a single input, its consumers read that instead.
   */
  public Pipeline remove(Pipeline pipeline, Set<String> nodes) {
    throw new UnsupportedOperationException();
  }

  /** Why {@link #connect} would refuse, such as a cycle; empty if it would not. */
  public Optional<String> refusal(Pipeline pipeline, PortRef from, String to) {
    throw new UnsupportedOperationException();
  }

  /** Adds an input to a node. If it can take no more, this replaces its last. */
  public Pipeline connect(Pipeline pipeline, PortRef from, String to) {
    throw new UnsupportedOperationException();
  }

  public Pipeline disconnect(Pipeline pipeline, PortRef from, String to) {
    throw new UnsupportedOperationException();
  }

  /**
   * Puts {@code node}, which is in the pipeline, into the edge between {@code from} and {@code to}.
   */
  public Pipeline insert(Pipeline pipeline, String node, PortRef from, String to) {
    throw new UnsupportedOperationException();
  }

  public Pipeline rename(Pipeline pipeline, String node, String name) {
    throw new UnsupportedOperationException();
  }

  /** The nodes as YAML text for the clipboard. */
  public String copy(Pipeline pipeline, Set<String> nodes) {
    throw new UnsupportedOperationException();
  }

  /** Adds copied nodes under free names, with their top left corner at {@code at}. */
  public Added paste(Pipeline pipeline, String yaml, Point at) {
    throw new UnsupportedOperationException();
  }
}
