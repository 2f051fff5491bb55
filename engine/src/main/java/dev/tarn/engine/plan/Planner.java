package dev.tarn.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.lake.Tables;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.sql.SqlBinder;
import dev.tarn.engine.sql.TableReference;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableWrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks a pipeline node by node, each after its inputs. */
public final class Planner {
  private final Surroundings surroundings;
  private final PipelineDocument document;
  private final LakeView lake;
  private final Tables tables;
  private final List<Problem> problems;
  private final Map<String, PlannedNode> planned = new LinkedHashMap<>();

  Planner(Surroundings surroundings, PipelineDocument document, Set<String> planning) {
    this.surroundings = surroundings;
    this.document = document;
    this.lake = surroundings.lake().view();
    this.tables =
        new FutureTables(
            surroundings,
            lake,
            Stream.concat(planning.stream(), Stream.of(document.text()))
                .collect(Collectors.toSet()));
    this.problems = new ArrayList<>(document.problems());
  }

  /** Mistakes in the pipeline are in the plan. A parameter that does not fit is thrown. */
  public static Plan plan(
      Surroundings surroundings, PipelineDocument document, Map<String, String> params) {
    Plan first = new Planner(surroundings, document, Set.of()).plan(params, Map.of());
    Map<String, Set<String>> texts = TextColumns.of(first);
    if (texts.isEmpty()) {
      return first;
    }
    Plan second = new Planner(surroundings, document, Set.of()).plan(params, texts);
    return second.isRunnable() ? second : first;
  }

  static List<Input> knownInputs(PipelineNode node, Map<String, PlannedNode> planned) {
    List<String> names = node.inputNames();
    List<Input> inputs = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      PortRef from = node.from().get(i);
      PlannedNode source = planned.get(from.node());
      if (source != null && source.outputs().containsKey(from.port())) {
        inputs.add(
            new Input(
                names.get(i),
                source.columns(from.port()),
                source.edge(from.port()),
                source.table()));
      }
    }
    return inputs;
  }

  Plan plan(Map<String, String> params, Map<String, Set<String>> textColumns) {
    Graph graph = new Graph(document.pipeline(), surroundings.types());
    PipelineFacts facts =
        new PipelineFacts(
            document,
            new Parameters(document.pipeline().params(), params),
            graph,
            lake,
            tables,
            textColumns);
    Set<String> misspelt = wrongNodes(problems);
    problems.addAll(graph.problems());
    Set<String> miswired = wrongNodes(problems);
    for (PipelineNode node : AuditPlanning.order(graph.order(), surroundings.types())) {
      surroundings.files().cancellation().check();
      Optional<NodeType> type = surroundings.types().find(node.type());
      if (type.isPresent() && !misspelt.contains(node.name())) {
        List<Input> inputs = knownInputs(node, planned);
        boolean wired = !miswired.contains(node.name()) && inputs.size() == node.from().size();
        NodeCheck check =
            new NodeCheck(
                surroundings,
                AuditPlanning.facts(facts, node, surroundings.types(), planned.values()),
                node,
                wired ? Optional.of(inputs) : Optional.empty());
        check.run(type.get()).ifPresent(result -> planned.put(node.name(), result));
        problems.addAll(check.problems());
      }
    }
    checkTargets();
    problems.addAll(AuditPlanning.wiring(document.pipeline(), planned));
    problems.addAll(StreamCheck.wiring(planned));
    problems.addAll(MaintenanceCheck.problems(planned, tables, surroundings.sealed()));
    planned.values().forEach(this::warnOfUnwritten);
    List.copyOf(planned.values()).forEach(node -> pushDown(node, graph));
    return new Plan(document, params, lake, problems, planned);
  }

  private static Set<String> wrongNodes(List<Problem> problems) {
    return problems.stream()
        .filter(Problem::isError)
        .flatMap(
            problem ->
                problem.place() instanceof Place.InNode place
                    ? Stream.of(place.node())
                    : Stream.empty())
        .collect(Collectors.toSet());
  }

  private void warnOfUnwritten(PlannedNode node) {
    for (TableReference table :
        Stream.concat(node.scan().stream(), node.tables().stream()).toList()) {
      if (table.scan() instanceof FutureTables.Unwritten unwritten) {
        problems.add(Problem.warning(Place.of(node.name()), unwritten.advice()));
      }
    }
  }

  /** Two sinks may share a target only if both append; otherwise one would undo the other. */
  private void checkTargets() {
    Map<String, PlannedNode> writers = new HashMap<>();
    for (PlannedNode node : planned.values()) {
      String target =
          switch (node.operation()) {
            case Operation.Write write -> write.sink().target();
            case Operation.WriteTable write -> "the table " + write.write().table();
            case Operation.Transform _,
                Operation.Operate _,
                Operation.Follow _,
                Operation.Audit _,
                Operation.Publish _,
                Operation.Read _,
                Operation.ReadTable _,
                Operation.Maintain _ ->
                "";
          };
      PlannedNode earlier = target.isEmpty() ? null : writers.putIfAbsent(target, node);
      if (earlier != null && !(appends(earlier) && appends(node))) {
        problems.add(
            Problem.error(
                Place.of(node.name()),
                earlier.name()
                    + " also writes "
                    + target
                    + ", and one would replace the other's rows. Combine them with a union node."));
      }
    }
  }

  private static boolean appends(PlannedNode node) {
    return node.operation() instanceof Operation.WriteTable write
        && write.write().mode() == TableWrite.Mode.APPEND;
  }

  /** Lets a table's reader skip the files that its only consumer, a filter, would drop whole. */
  private void pushDown(PlannedNode node, Graph graph) {
    if (!(node.operation() instanceof Operation.Transform transform)
        || transform.keeps().isEmpty()
        || !node.reach().isRowWise()) {
      return;
    }
    PortRef from = node.from().getFirst();
    PlannedNode reader = requireNonNull(planned.get(from.node()));
    if (reader.scan().isPresent() && graph.consumers(from) == 1) {
      TableReference table = reader.scan().get();
      RowFilter filter =
          SqlBinder.filter(
              transform.keeps().get().sql(),
              node.inputs().getFirst().name(),
              table.scan().columns(),
              surroundings.sealed());
      planned.put(
          reader.name(),
          reader.reading(
              new TableReference(table.relation(), table.table(), table.scan(), filter)));
    }
  }
}
