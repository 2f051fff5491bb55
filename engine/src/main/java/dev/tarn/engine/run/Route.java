package dev.tarn.engine.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Digests;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.sql.BoundSql;
import dev.tarn.engine.table.TableWrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The part of a plan's streams that a run needs, and where their rows must come to rest. */
final class Route {
  private final List<PlannedNode> nodes = new ArrayList<>();
  private final Set<String> sinks;
  private final Map<PortRef, Integer> readers = new HashMap<>();
  private final Set<PortRef> resting = new HashSet<>();
  private final List<PortRef> kept = new ArrayList<>();
  private final Map<String, String> lineages = new HashMap<>();

  /**
   * Finds what feeds some sinks and some outputs.
   *
   * @param watched outputs that are wanted though no node may read them
   */
  Route(Plan plan, Set<String> sinks, Set<PortRef> watched) {
    this.sinks = sinks;
    watched.forEach(output -> readers.put(output, 1));
    Map<PortRef, Integer> depths = new HashMap<>();
    for (PlannedNode node : plan.nodes().reversed()) {
      List<PortRef> read =
          node.outputs().keySet().stream()
              .map(port -> new PortRef(node.name(), port))
              .filter(readers::containsKey)
              .toList();
      if (!node.streams() || (read.isEmpty() && !writes(node))) {
        continue;
      }
      nodes.addFirst(node);
      boolean isFused = node.operation() instanceof Operation.Transform;
      // A node without SQL only chooses, names or casts columns, and each reader may want only a
      // few.
      boolean isFree =
          isFused && node.code().isEmpty() && node.reach() == Operation.Reach.ONE_FOR_ONE;
      int depth = 0;
      for (PortRef output : read) {
        int own = depths.getOrDefault(output, 0);
        boolean isRandom = node.code().stream().anyMatch(BoundSql::isRandom);
        if (isFused
            && ((readers(output) > 1 && !isFree) || isRandom || own >= Schedule.MOST_DEPTH)) {
          resting.add(output);
        } else if (isFused) {
          depth = Math.max(depth, own + 1);
        }
      }
      int uses = isFused || node.isSink() ? read.size() + (writes(node) ? 1 : 0) : 1;
      if (isFree) {
        uses = read.stream().mapToInt(output -> rests(output) ? 1 : readers(output)).sum();
      }
      for (PortRef input : node.from()) {
        readers.merge(input, uses, Integer::sum);
        depths.merge(input, depth, Math::max);
      }
      outputs(node)
          .forEach(
              (port, output) -> {
                PortRef unread = new PortRef(node.name(), port);
                if (output.isKept() && !sinks.isEmpty() && readers.putIfAbsent(unread, 1) == null) {
                  kept.add(unread);
                }
              });
    }
    for (PlannedNode node : plan.nodes()) {
      String own =
          node.operation() instanceof Operation.Follow(Feed feed) ? feed.identity() : node.logic();
      lineages.put(node.name(), Digests.of(own + before(node)));
    }
  }

  private static Map<String, Output> outputs(PlannedNode node) {
    return switch (node.operation()) {
      case Operation.Follow follow -> follow.feed().outputs();
      case Operation.Operate operate -> operate.operator().outputs();
      default -> Map.of();
    };
  }

  /** Each after its inputs. */
  List<PlannedNode> nodes() {
    return nodes;
  }

  /** The nodes of which a checkpoint has a share. */
  List<PlannedNode> keepers() {
    return nodes.stream().filter(node -> writes(node) || !outputs(node).isEmpty()).toList();
  }

  boolean writes(PlannedNode node) {
    return sinks.contains(node.name());
  }

  int readers(PortRef output) {
    return readers.getOrDefault(output, 0);
  }

  /** Whether an output is computed once into a table, and not by each query that reads it. */
  boolean rests(PortRef output) {
    return resting.contains(output);
  }

  /** The outputs that no node reads, and that go to a table of their own. */
  List<PortRef> kept() {
    return kept;
  }

  boolean isScripted() {
    return nodes.stream()
        .anyMatch(
            node -> node.operation() instanceof Operation.Follow(Feed feed) && feed.isScript());
  }

  /** A digest of a node and of all that comes before it. */
  String lineage(String node) {
    return requireNonNull(lineages.get(node));
  }

  /**
   * A digest of what must stay the same for a node to go on from a checkpoint. Before a plain
   * append, row-wise nodes may change: they then apply to the rows that are still to come.
   */
  String fit(PlannedNode node) {
    if (node.operation() instanceof Operation.WriteTable(TableWrite write)) {
      boolean appends = write.mode() == TableWrite.Mode.APPEND;
      return Digests.of(
          write.table() + " " + write.mode() + write.key() + (appends ? "" : before(node)));
    }
    return lineage(node.name());
  }

  private String before(PlannedNode node) {
    return node.from().stream()
        .map(input -> "<" + lineage(input.node()) + input.port())
        .collect(joining());
  }
}
