package dev.tarn.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A checked pipeline. It exists even where the pipeline is wrong, with as much as could be typed.
 */
public final class Plan {
  private final PipelineDocument document;
  private final Map<String, String> params;
  private final LakeView lake;
  private final List<Problem> problems;
  private final Map<String, PlannedNode> nodes;

  Plan(
      PipelineDocument document,
      Map<String, String> params,
      LakeView lake,
      List<Problem> problems,
      Map<String, PlannedNode> nodes) {
    this.document = document;
    this.params = Map.copyOf(params);
    this.lake = lake;
    this.problems =
        problems.stream()
            .distinct()
            .sorted(Comparator.comparingInt(problem -> document.line(problem.place())))
            .toList();
    this.nodes = nodes;
  }

  public PipelineDocument document() {
    return document;
  }

  /** The values that were given in place of parameters' defaults. */
  public Map<String, String> params() {
    return params;
  }

  /** The tables as the planner saw them, which is how a run of this plan reads them. */
  public LakeView lake() {
    return lake;
  }

  /** Every problem, the document's own too, in the file's order. */
  public List<Problem> problems() {
    return problems;
  }

  public boolean isRunnable() {
    return problems.stream().noneMatch(Problem::isError);
  }

  /** Whether any of its nodes gives a stream. */
  public boolean streams() {
    return nodes.values().stream().anyMatch(PlannedNode::streams);
  }

  /** The nodes that are right, each after its inputs. */
  public List<PlannedNode> nodes() {
    return List.copyOf(nodes.values());
  }

  /** A node that is known to be right. */
  public PlannedNode node(String name) {
    return requireNonNull(nodes.get(name), name);
  }

  /** An output's columns; empty if its node or one before it is wrong. */
  public Optional<List<Column>> columns(PortRef output) {
    return Optional.ofNullable(nodes.get(output.node()))
        .map(node -> node.outputs().get(output.port()));
  }

  public Optional<EdgeKind> kind(PortRef output) {
    return Optional.ofNullable(nodes.get(output.node()))
        .map(node -> node.edges().get(output.port()))
        .map(Edge::kind);
  }

  /** Those of a node's inputs whose columns are known, even if the node itself is wrong. */
  public List<Input> inputs(String node) {
    return document
        .pipeline()
        .node(node)
        .map(written -> Planner.knownInputs(written, nodes))
        .orElse(List.of());
  }

  /** The fused query that gives an output, for people to read. */
  public Optional<String> sql(PortRef output) {
    return columns(output).map(_ -> Fusion.explain(this, shown(output)));
  }

  /** The output whose rows stand for this one in a preview: for a sink, its input. */
  public PortRef shown(PortRef output) {
    PlannedNode node = node(output.node());
    return node.isSink() ? node.from().getFirst() : output;
  }

  /** The problems of a node and of those that it depends on. */
  public List<Problem> problemsBehind(String node) {
    Set<String> behind = new HashSet<>();
    for (Deque<String> waiting = new ArrayDeque<>(List.of(node)); !waiting.isEmpty(); ) {
      String next = waiting.pop();
      if (behind.add(next)) {
        document
            .pipeline()
            .node(next)
            .ifPresent(found -> found.from().forEach(input -> waiting.push(input.node())));
      }
    }
    return problems.stream()
        .filter(
            problem ->
                !(problem.place() instanceof Place.InNode place) || behind.contains(place.node()))
        .toList();
  }
}
