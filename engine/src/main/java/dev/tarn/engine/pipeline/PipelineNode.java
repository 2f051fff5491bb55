package dev.tarn.engine.pipeline;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A node as written. Its type, inputs and settings may all be wrong; the planner says so.
 *
 * @param type empty if the file gives none
 */
public record PipelineNode(
    String name, String type, List<PortRef> from, Map<String, Value> settings) {
  public PipelineNode {
    from = List.copyOf(from);
    settings = Collections.unmodifiableMap(new LinkedHashMap<>(settings));
  }

  public PipelineNode withFrom(List<PortRef> inputs) {
    return new PipelineNode(name, type, inputs, settings);
  }

  public PipelineNode with(String setting, Value value) {
    Map<String, Value> changed = new LinkedHashMap<>(settings);
    changed.put(setting, value);
    return new PipelineNode(name, type, from, changed);
  }

  public PipelineNode without(String setting) {
    Map<String, Value> changed = new LinkedHashMap<>(settings);
    changed.remove(setting);
    return new PipelineNode(name, type, from, changed);
  }

  /**
   * The name by which SQL knows each input, in order: its node's name. Where several ports of one
   * node come in, all but the main one go by {@code node_port}.
   */
  public List<String> inputNames() {
    return from.stream()
        .map(
            input ->
                input.isMain()
                        || from.stream().filter(other -> other.node().equals(input.node())).count()
                            == 1
                    ? input.node()
                    : input.node() + "_" + input.port())
        .toList();
  }
}
