package dev.tarn.engine.pipeline;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a pipeline file says, without its spelling.
 *
 * @param params each parameter's default
 * @param nodes in the file's order, each with a name of its own
 * @param layout positions by node name; a node may have none
 */
public record Pipeline(
    Map<String, Value.Scalar> params, List<PipelineNode> nodes, Map<String, Point> layout) {
  public static final Pipeline EMPTY = new Pipeline(Map.of(), List.of(), Map.of());

  public Pipeline {
    params = Collections.unmodifiableMap(new LinkedHashMap<>(params));
    nodes = List.copyOf(nodes);
    layout = Collections.unmodifiableMap(new LinkedHashMap<>(layout));
  }

  public Optional<PipelineNode> node(String name) {
    return nodes.stream().filter(node -> node.name().equals(name)).findFirst();
  }

  /** Replaces the node of the same name, or adds this one at the end. */
  public Pipeline with(PipelineNode node) {
    List<PipelineNode> changed = new ArrayList<>(nodes);
    node(node.name())
        .ifPresentOrElse(old -> changed.set(changed.indexOf(old), node), () -> changed.add(node));
    return new Pipeline(params, changed, layout);
  }

  /** Gives these nodes new positions. */
  public Pipeline moved(Map<String, Point> positions) {
    Map<String, Point> changed = new LinkedHashMap<>(layout);
    changed.putAll(positions);
    return new Pipeline(params, nodes, changed);
  }

  /** Whether the two differ in layout at most. */
  public boolean sameLogic(Pipeline other) {
    return params.equals(other.params) && nodes.equals(other.nodes);
  }
}
