package dev.tarn.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.edit.NodeDraft;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.Spelling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A pipeline's wiring: what is wrong with it, and an order in which nodes follow their inputs. */
final class Graph {
  private final Map<String, PipelineNode> nodes = new LinkedHashMap<>();
  private final Map<PortRef, Integer> consumers = new HashMap<>();
  private final Set<String> order = new LinkedHashSet<>();
  private final List<Problem> problems = new ArrayList<>();
  private final NodeTypes types;

  Graph(Pipeline pipeline, NodeTypes types) {
    this.types = types;
    pipeline.nodes().forEach(node -> nodes.put(node.name(), node));
    for (PipelineNode node : pipeline.nodes()) {
      node.from().forEach(input -> consumers.merge(input, 1, Integer::sum));
      types
          .find(node.type())
          .ifPresentOrElse(type -> checkCount(node, type.spec()), () -> unknownType(node));
      checkInputs(node);
    }
    pipeline.nodes().forEach(this::sortFrom);
  }

  List<PipelineNode> order() {
    return order.stream().map(this::node).toList();
  }

  List<Problem> problems() {
    return problems;
  }

  int consumers(PortRef output) {
    return consumers.getOrDefault(output, 0);
  }

  private PipelineNode node(String name) {
    return requireNonNull(nodes.get(name));
  }

  private void unknownType(PipelineNode node) {
    problems.add(
        Problem.error(
            Place.of(node.name(), "type"),
            node.type().isEmpty()
                ? "This node needs a type, such as filter. `tarn nodes` lists them."
                : "There is no node type "
                    + node.type()
                    + "."
                    + Spelling.hint(node.type(), types.ids())));
  }

  private void checkCount(PipelineNode node, NodeSpec spec) {
    int count = node.from().size();
    NodeSpec.Inputs wanted = spec.inputs();
    if (count > wanted.most()) {
      error(
          node,
          wanted.most() == 0
              ? spec.id() + " takes no input. Remove from."
              : spec.id()
                  + " takes "
                  + inputs(wanted.most())
                  + ", not "
                  + count
                  + ". Combine them first, with a join or a union.");
    } else if (count < wanted.least()) {
      error(
          node,
          spec.id()
              + " needs "
              + (wanted.most() > wanted.least() ? "at least " : "")
              + inputs(wanted.least())
              + ". Connect "
              + (count > 0 ? "another node" : "a node")
              + " to it (from).");
    }
  }

  private static String inputs(int count) {
    return count == 1 ? "one input" : count + " inputs";
  }

  private void checkInputs(PipelineNode node) {
    Set<String> names = new HashSet<>();
    for (String name : node.inputNames()) {
      if (!names.add(Sql.fold(name))) {
        error(
            node,
            "Two inputs go by the name "
                + name
                + ". To use one node twice, pass it once through a select node.");
      }
    }
    for (PortRef input : node.from()) {
      PipelineNode source = nodes.get(input.node());
      if (source == null) {
        List<String> others =
            nodes.keySet().stream().filter(name -> !name.equals(node.name())).toList();
        error(node, "There is no node " + input.node() + "." + Spelling.hint(input.node(), others));
      } else {
        types
            .find(source.type())
            .map(type -> type.outputs(new NodeDraft(source)))
            .filter(ports -> !ports.contains(input.port()))
            .map(
                ports ->
                    ports.stream().map(port -> new PortRef(input.node(), port).toString()).toList())
            .ifPresent(
                outputs ->
                    error(
                        node,
                        "There is no output "
                            + input
                            + "."
                            + Spelling.hint(input.toString(), outputs)));
      }
    }
  }

  /** Depth first, with a stack of its own, since a chain can be thousands of nodes long. */
  private void sortFrom(PipelineNode start) {
    java.util.SequencedSet<String> path = new LinkedHashSet<>();
    Deque<Iterator<PortRef>> pending = new ArrayDeque<>();
    if (!order.contains(start.name())) {
      path.add(start.name());
      pending.push(start.from().iterator());
    }
    while (!pending.isEmpty()) {
      if (!pending.element().hasNext()) {
        pending.pop();
        order.add(path.removeLast());
        continue;
      }
      String input = pending.element().next().node();
      if (path.contains(input)) {
        List<String> loop =
            path.stream().dropWhile(name -> !name.equals(input)).toList().reversed();
        error(
            node(path.getLast()),
            "Rows would go round in a loop: "
                + input
                + " → "
                + String.join(" → ", loop)
                + ". Remove one of these edges.");
      } else if (nodes.containsKey(input) && !order.contains(input)) {
        path.add(input);
        pending.push(node(input).from().iterator());
      }
    }
  }

  private void error(PipelineNode node, String message) {
    problems.add(Problem.error(Place.of(node.name(), "from"), message));
  }
}
