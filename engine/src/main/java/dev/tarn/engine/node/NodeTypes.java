package dev.tarn.engine.node;

import dev.tarn.engine.problem.TarnException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/** The node types there are, in the order in which their plug-ins list them. */
public final class NodeTypes {
  private final Map<String, NodeType> types = new LinkedHashMap<>();

  public NodeTypes(List<NodeType> types) {
    for (NodeType type : types) {
      if (this.types.put(type.spec().id(), type) != null) {
        throw TarnException.invalid("Two plug-ins define the node type " + type.spec().id() + ".");
      }
    }
  }

  /** The types of every plug-in on the class path. */
  public static NodeTypes installed() {
    return new NodeTypes(
        ServiceLoader.load(Plugin.class).stream()
            .flatMap(plugin -> plugin.get().nodeTypes().stream())
            .toList());
  }

  public List<NodeType> all() {
    return List.copyOf(types.values());
  }

  public Optional<NodeType> find(String id) {
    return Optional.ofNullable(types.get(id));
  }

  public List<String> ids() {
    return List.copyOf(types.keySet());
  }
}
