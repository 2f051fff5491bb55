package dev.tarn.engine.edit;

import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.pipeline.NodeNames;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.Point;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.pipeline.Value;
import dev.tarn.engine.problem.TarnException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The edits that a canvas makes. Where an input's name changes, the SQL that used the old name
 * follows. An edit that cannot be made throws a {@link TarnException} that says why.
 */
public final class Wiring {
  private final NodeTypes types;
  private final Rewiring rewiring;

  /** A changed pipeline, and the nodes that the change added. */
  public record Added(Pipeline pipeline, List<String> nodes) {}

  public Wiring(NodeTypes types) {
    this.types = types;
    this.rewiring = new Rewiring(types);
  }

  /** A node's outputs: those its type declares, then any others that nodes read from it. */
  public List<String> outputs(Pipeline pipeline, PipelineNode node) {
    Stream<String> read =
        pipeline.nodes().stream()
            .flatMap(other -> other.from().stream())
            .filter(input -> input.node().equals(node.name()))
            .map(PortRef::port);
    return Stream.concat(declaredOutputs(node).stream(), read).distinct().toList();
  }

  /** Adds a node, under a free and valid name that is as near to {@code wish} as can be. */
  public Added add(
      Pipeline pipeline, String type, String wish, Map<String, Value> settings, Point at) {
    String name = new FreeNames(pipeline).derive(wish, type);
    PipelineNode node = new PipelineNode(name, type, List.of(), settings);
    return new Added(pipeline.with(node).moved(Map.of(name, at)), List.of(name));
  }

  /**
   * Removes nodes and their edges. Where one had a single input, its consumers read that instead.
   */
  public Pipeline remove(Pipeline pipeline, Set<String> nodes) {
    List<PipelineNode> kept = new ArrayList<>();
    Map<String, Point> layout = new LinkedHashMap<>();
    for (PipelineNode node : pipeline.nodes()) {
      if (!nodes.contains(node.name())) {
        kept.add(
            rewiring.apply(
                node,
                input ->
                    nodes.contains(input.node())
                        ? upstream(pipeline, input, nodes)
                            .filter(source -> !source.node().equals(node.name()))
                        : Optional.of(input)));
        Optional.ofNullable(pipeline.layout().get(node.name()))
            .ifPresent(at -> layout.put(node.name(), at));
      }
    }
    return new Pipeline(pipeline.params(), kept, layout);
  }

  /** The first output above a removed one that stays, if single inputs lead to one. */
  private static Optional<PortRef> upstream(
      Pipeline pipeline, PortRef output, Set<String> removed) {
    Set<String> seen = new HashSet<>();
    PortRef source = output;
    while (removed.contains(source.node())) {
      List<PortRef> inputs = pipeline.node(source.node()).map(PipelineNode::from).orElse(List.of());
      if (inputs.size() != 1 || !seen.add(source.node())) {
        return Optional.empty();
      }
      source = inputs.getFirst();
    }
    return Optional.of(source);
  }

  /** Why {@link #connect} would refuse, such as a cycle; empty if it would not. */
  public Optional<String> refusal(Pipeline pipeline, PortRef from, String to) {
    Optional<PipelineNode> source = pipeline.node(from.node());
    Optional<PipelineNode> target = pipeline.node(to);
    if (source.isEmpty() || target.isEmpty()) {
      return Optional.of(noNode(source.isEmpty() ? from.node() : to));
    }
    if (from.node().equals(to)) {
      return Optional.of("A node cannot read from itself.");
    }
    if (!outputs(pipeline, source.get()).contains(from.port())) {
      return Optional.of(
          from.node()
              + " has no "
              + (from.isMain() ? "main output." : "output " + from.port() + "."));
    }
    if (mostInputs(target.get()) == 0) {
      return Optional.of(to + " is a source, and takes no input.");
    }
    if (target.get().from().contains(from)) {
      return Optional.of(to + " already reads from " + from + ".");
    }
    return feeds(pipeline, to, from.node())
        ? Optional.of("That would make a cycle: " + to + " feeds " + from.node() + ".")
        : Optional.empty();
  }

  private static boolean feeds(Pipeline pipeline, String source, String consumer) {
    Map<String, List<PortRef>> inputs = new HashMap<>();
    pipeline.nodes().forEach(node -> inputs.put(node.name(), node.from()));
    Set<String> reached = new HashSet<>();
    Deque<String> waiting = new ArrayDeque<>(List.of(consumer));
    while (!waiting.isEmpty()) {
      for (PortRef input : inputs.getOrDefault(waiting.remove(), List.of())) {
        if (reached.add(input.node())) {
          waiting.add(input.node());
        }
      }
    }
    return reached.contains(source);
  }

  /** Adds an input to a node. If it can take no more, this replaces its last. */
  public Pipeline connect(Pipeline pipeline, PortRef from, String to) {
    refuse(refusal(pipeline, from, to));
    PipelineNode target = find(pipeline, to);
    return pipeline.with(
        target.from().size() < mostInputs(target)
            ? rewiring.append(target, from)
            : rewiring.replace(target, target.from().getLast(), from));
  }

  public Pipeline disconnect(Pipeline pipeline, PortRef from, String to) {
    return pipeline.with(
        rewiring.apply(
            find(pipeline, to), input -> Optional.of(input).filter(_ -> !input.equals(from))));
  }

  /**
   * Puts {@code node}, which is in the pipeline, into the edge between {@code from} and {@code to}.
   */
  public Pipeline insert(Pipeline pipeline, String node, PortRef from, String to) {
    PipelineNode middle = find(pipeline, node);
    PipelineNode target = find(pipeline, to);
    if (!target.from().contains(from)) {
      throw TarnException.invalid(to + " does not read from " + from + ".");
    }
    List<String> outputs = declaredOutputs(middle);
    if (outputs.isEmpty()) {
      throw TarnException.invalid(node + " has no output for " + to + " to read.");
    }
    PortRef output =
        new PortRef(node, outputs.contains(PortRef.MAIN) ? PortRef.MAIN : outputs.getFirst());
    Pipeline fed = middle.from().contains(from) ? pipeline : connect(pipeline, from, node);
    refuse(refusal(fed, output, to));
    return fed.with(rewiring.replace(target, from, output));
  }

  public Pipeline rename(Pipeline pipeline, String node, String name) {
    PipelineNode old = find(pipeline, node);
    refuse(NodeNames.refusal(name));
    List<PipelineNode> nodes = new ArrayList<>();
    for (PipelineNode other : pipeline.nodes()) {
      if (!other.equals(old) && NodeNames.key(other.name()).equals(NodeNames.key(name))) {
        throw TarnException.invalid(
            "There is a node " + other.name() + " already. Choose another name.");
      }
      nodes.add(rewiring.rename(other, Map.of(node, name), _ -> true));
    }
    Map<String, Point> layout = new LinkedHashMap<>(pipeline.layout());
    Point at = layout.remove(node);
    layout.compute(name, (_, _) -> at);
    return new Pipeline(pipeline.params(), nodes, layout);
  }

  /** The nodes as YAML text for the clipboard. */
  public String copy(Pipeline pipeline, Set<String> nodes) {
    return Clipping.of(pipeline, nodes).text();
  }

  /** Adds copied nodes under free names, with their top left corner at {@code at}. */
  public Added paste(Pipeline pipeline, String yaml, Point at) {
    return Clipping.parse(yaml).addTo(pipeline, at, rewiring);
  }

  private List<String> declaredOutputs(PipelineNode node) {
    return types
        .find(node.type())
        .map(type -> type.outputs(new NodeDraft(node)))
        .orElse(List.of(PortRef.MAIN));
  }

  private int mostInputs(PipelineNode node) {
    return types
        .find(node.type())
        .map(type -> type.spec().inputs().most())
        .orElse(Integer.MAX_VALUE);
  }

  private static PipelineNode find(Pipeline pipeline, String name) {
    return pipeline.node(name).orElseThrow(() -> TarnException.invalid(noNode(name)));
  }

  private static String noNode(String name) {
    return "There is no node " + name + ".";
  }

  private static void refuse(Optional<String> reason) {
    if (reason.isPresent()) {
      throw TarnException.invalid(reason.get());
    }
  }
}
