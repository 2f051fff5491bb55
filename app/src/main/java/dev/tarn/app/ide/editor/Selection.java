package dev.tarn.app.ide.editor;

import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.PortRef;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What is selected on the canvas. */
public sealed interface Selection {
  /** Any number of nodes. */
  record Nodes(Set<String> names) implements Selection {
    public Nodes {
      names = Set.copyOf(names);
    }
  }

  /** One edge. */
  record Edge(PortRef from, String to) implements Selection {}

  static Selection none() {
    return new Nodes(Set.of());
  }

  static Selection of(String node) {
    return new Nodes(Set.of(node));
  }

  /** The selected nodes; none if an edge is selected. */
  default Set<String> nodes() {
    return this instanceof Nodes(Set<String> names) ? names : Set.of();
  }

  /** The selected node, if there is exactly one. */
  default Optional<String> node() {
    return nodes().size() == 1 ? nodes().stream().findAny() : Optional.empty();
  }

  /** What remains of the selection in a changed pipeline. */
  default Selection within(Pipeline pipeline) {
    Selection kept =
        switch (this) {
          case Nodes(Set<String> names) ->
              new Nodes(
                  names.stream()
                      .filter(name -> pipeline.node(name).isPresent())
                      .collect(Collectors.toSet()));
          case Edge(PortRef from, String to) ->
              pipeline.node(to).filter(node -> node.from().contains(from)).isPresent()
                  ? this
                  : none();
        };
    return kept.equals(this) ? this : kept;
  }
}
