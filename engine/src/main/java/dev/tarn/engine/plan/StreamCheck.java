package dev.tarn.engine.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.BoundSql;
import dev.tarn.engine.sql.Carry;
import dev.tarn.engine.stream.view.Confluence;
import dev.tarn.engine.stream.view.Recompute;
import dev.tarn.engine.table.TableWrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Works out what a node does with streams and what kind its outputs are, and refuses what would be
 * silently wrong.
 */
final class StreamCheck {
  private final String node;
  private final List<Input> inputs;
  private final List<Input> streams;
  private final QueryCheck queries;
  private final Session sealed;

  /** An operation as it is to run, and its outputs' edges. */
  record Settled(Operation operation, Map<String, Edge> edges) {}

  StreamCheck(String node, List<Input> inputs, QueryCheck queries, Session sealed) {
    this.node = node;
    this.inputs = inputs;
    this.streams = inputs.stream().filter(input -> input.edge().isStream()).toList();
    this.queries = queries;
    this.sealed = sealed;
  }

  /** Takes each output's own columns. */
  Settled settle(Operation operation, Map<String, List<Column>> outputs, List<BoundSql> code) {
    boolean isRandom = code.stream().anyMatch(BoundSql::isRandom);
    boolean unnests = code.stream().anyMatch(piece -> !piece.reach().keepsCount());
    if (isRandom && streams.stream().anyMatch(input -> input.edge().withdraws())) {
      throw refusal(
          "A row that is withdrawn would draw other random values than it had. Draw them before the"
              + " node that makes this input change.");
    }
    return switch (operation) {
      case Operation.Follow follow -> of(operation, follow.feed().outputs());
      case Operation.Operate operate -> {
        if (!operate.operator().takesPanes()) {
          refuseAccumulating();
        }
        yield of(operation, operate.operator().outputs());
      }
      case Operation.Transform transform -> {
        List<String> key = unnests ? List.of() : transform.key();
        yield streams.isEmpty() ? bounded(transform, key) : transform(transform, outputs, key);
      }
      case Operation.Write _ ->
          new Settled(operation, Map.of(NodeType.MAIN, inputs.getFirst().edge()));
      default -> {
        if (operation instanceof Operation.WriteTable write && !streams.isEmpty()) {
          checkWrite(write.write(), streams.getFirst());
        }
        Map<String, Edge> edges = new HashMap<>();
        outputs.keySet().forEach(port -> edges.put(port, Edge.BOUNDED));
        yield new Settled(operation, edges);
      }
    };
  }

  private Settled of(Operation operation, Map<String, Output> outputs) {
    boolean isOneStep = operation instanceof Operation.Operate && streams.isEmpty();
    Map<String, Edge> edges = new HashMap<>();
    outputs.forEach(
        (port, output) ->
            edges.put(
                port,
                isOneStep
                    ? new Edge(EdgeKind.BOUNDED, output.edge().key(), false)
                    : output.edge()));
    return new Settled(operation, edges);
  }

  /** A bounded input's key survives a row-wise query as a stream's does. */
  private Settled bounded(Operation.Transform transform, List<String> own) {
    boolean inherits =
        transform.reach().isRowWise()
            && inputs.size() == 1
            && !inputs.getFirst().edge().key().isEmpty();
    Map<String, Edge> edges = new HashMap<>();
    transform
        .queries()
        .forEach(
            (port, query) -> {
              List<String> key =
                  inherits
                      ? Carry.through(query, relations(inputs), sealed)
                          .map(Carry.Carrying::key)
                          .orElse(own)
                      : own;
              edges.put(port, new Edge(EdgeKind.BOUNDED, key, false));
            });
    return new Settled(transform, edges);
  }

  private static Map<String, Carry.Stream> relations(List<Input> inputs) {
    Map<String, Carry.Stream> all = new HashMap<>();
    inputs.forEach(
        input -> all.put(input.name(), new Carry.Stream(input.edge().key(), input.columns())));
    return all;
  }

  private Settled transform(
      Operation.Transform transform, Map<String, List<Column>> outputs, List<String> key) {
    // Only a union is row-wise over several inputs, and its bounded ones flow too.
    List<Input> flowing = transform.reach().isRowWise() ? inputs : streams;
    Map<String, String> carried = new LinkedHashMap<>();
    Map<String, Edge> edges = new HashMap<>();
    transform
        .queries()
        .forEach(
            (port, query) ->
                carry(query, flowing, requireNonNull(outputs.get(port)))
                    .ifPresent(
                        found -> {
                          carried.put(port, found.sql());
                          edges.put(port, edge(found));
                        }));
    List<Column> columns = outputs.getOrDefault(NodeType.MAIN, List.of());
    Operator operator;
    if (carried.size() < outputs.size()) {
      String query = transform.queries().get(NodeType.MAIN);
      if (query == null || outputs.size() > 1) {
        throw refusal("On a stream, each of these conditions must look at one row alone.");
      }
      if (Carry.onlySorts(query, sealed)) {
        throw refusal(
            "%s is a stream, whose rows are never all there to be sorted. Sort its table when you read it."
                .formatted(streams.getFirst().name()));
      }
      refuseAccumulating();
      operator = new Recompute(query, inputs, columns, key);
    } else if (flowing.size() > 1) {
      operator =
          new Confluence(
              requireNonNull(carried.get(NodeType.MAIN)),
              inputs,
              new Output(columns, requireNonNull(edges.get(NodeType.MAIN))));
    } else {
      return new Settled(
          new Operation.Transform(carried, transform.reach(), Optional.empty()), edges);
    }
    return of(new Operation.Operate(operator), operator.outputs());
  }

  private Optional<Carry.Carrying> carry(String query, List<Input> flowing, List<Column> own) {
    boolean withdraws = streams.stream().anyMatch(input -> input.edge().withdraws());
    return Carry.through(query, relations(flowing), sealed)
        // A row's withdrawal must come to what its addition did.
        .filter(found -> !(withdraws && found.looksUp()))
        .filter(
            found -> queries.carried(found.sql(), flowing).equals(Optional.of(Carried.after(own))));
  }

  private Edge edge(Carry.Carrying carried) {
    Set<EdgeKind> kinds = streams.stream().map(Input::kind).collect(toSet());
    boolean hasPanes =
        streams.size() == inputs.size()
            && streams.stream().allMatch(input -> input.edge().hasPanes());
    if (kinds.size() > 1) {
      refuseAccumulating();
    }
    EdgeKind kind =
        kinds.size() == 1
            ? streams.getFirst().kind()
            : kinds.contains(EdgeKind.CHANGING) ? EdgeKind.CHANGING : EdgeKind.DISCARDING_PANES;
    // Nothing would take back the earlier pane of a window whose later one is left out.
    boolean losesKey = kind == EdgeKind.ACCUMULATING_PANES && carried.drops();
    return new Edge(kind, losesKey ? List.of() : carried.key(), hasPanes);
  }

  private void refuseAccumulating() {
    for (Input input : streams) {
      if (input.kind() == EdgeKind.ACCUMULATING_PANES) {
        throw refusal(
            "%s has accumulating panes, each of which repeats the rows of its window's earlier ones, so they would count twice here. Set panes: retracting on the window."
                .formatted(input.name()));
      }
    }
  }

  private void checkWrite(TableWrite write, Input input) {
    Edge edge = input.edge();
    boolean upserts = write.mode() == TableWrite.Mode.UPSERT;
    String wrong = "";
    if (write.mode() == TableWrite.Mode.REPLACE_PARTITIONS) {
      wrong =
          "%s is a stream, which never has all of a partition's rows at once. Append or upsert it.";
    } else if (write.mode() == TableWrite.Mode.APPEND
        && edge.withdraws()
        && write.topic().isEmpty()) {
      wrong =
          "Rows of %s can be withdrawn, and an append would keep them. Set mode: upsert, or append"
              + " its changelog.";
    } else if (upserts && edge.kind() == EdgeKind.DISCARDING_PANES) {
      wrong =
          "%s has discarding panes, each with only its new rows, so the last would replace its"
              + " window's total. Set panes: retracting on the window, or append them.";
    } else if (upserts && edge.kind() == EdgeKind.ACCUMULATING_PANES && edge.key().isEmpty()) {
      wrong =
          "A pane of %s may not replace all that came before it, so old rows would stay. Set panes:"
              + " retracting on the window.";
    }
    if (!wrong.isEmpty()) {
      throw new Mistake(Place.of(node, "mode"), wrong.formatted(input.name()));
    }
  }

  private TarnException refusal(String message) {
    return new Mistake(Place.of(node), message);
  }

  /** What is wrong with how a pipeline's streams are put together. */
  static List<Problem> wiring(Map<String, PlannedNode> planned) {
    List<Problem> problems = new ArrayList<>();
    Set<String> afterStream = new HashSet<>();
    Map<Boolean, String> feeds = new HashMap<>();
    for (PlannedNode node : planned.values()) {
      Optional<String> staged =
          node.from().stream().map(PortRef::node).filter(afterStream::contains).findFirst();
      switch (node.operation()) {
        case Operation.Audit _, Operation.Publish _, Operation.Maintain _ ->
            staged.ifPresent(_ -> afterStream.add(node.name()));
        default ->
            staged.ifPresent(
                name ->
                    problems.add(
                        Problem.error(
                            Place.of(node.name(), "from"),
                            name
                                + " stands for a table that a stream keeps writing. Take the rows"
                                + " from the node before the write.")));
      }
      if (node.operation() instanceof Operation.WriteTable && node.streams()) {
        afterStream.add(node.name());
      }
      if (node.operation() instanceof Operation.Follow(Feed feed)) {
        feeds.putIfAbsent(feed.isScript(), node.name());
        String other = feeds.get(!feed.isScript());
        if (other != null) {
          problems.add(
              Problem.error(
                  Place.of(node.name()),
                  "A script brings its own clock, so this node and "
                      + other
                      + " cannot be in one pipeline."));
        }
      }
    }
    return problems;
  }
}
