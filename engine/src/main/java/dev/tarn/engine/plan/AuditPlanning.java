package dev.tarn.engine.plan;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.lake.TableScan;
import dev.tarn.engine.lake.Tables;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeSpec;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.NodeTypes;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Rule;
import dev.tarn.engine.pipeline.Pipeline;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.pipeline.PipelineNode;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What is special in planning audits: how they are wired, and that they see the run's writes. */
public final class AuditPlanning {
  private AuditPlanning() {}

  /**
   * Plans one audit node alone, for a table that is staged already.
   *
   * @param columns those of the staged table
   * @param lake the lake as it would be after publishing
   * @throws TarnException if there is no such audit, or its rules do not fit
   */
  public static PlannedNode plan(
      Surroundings surroundings,
      PipelineDocument document,
      Map<String, String> params,
      String name,
      List<Column> columns,
      LakeView lake) {
    Pipeline pipeline = document.pipeline();
    TarnException missing =
        TarnException.invalid("The pipeline has no audit named " + name + " with one input.");
    PipelineNode node =
        pipeline.node(name).filter(found -> found.from().size() == 1).orElseThrow(() -> missing);
    PipelineFacts facts =
        new PipelineFacts(
            document,
            new Parameters(pipeline.params(), params),
            new Graph(pipeline, surroundings.types()),
            lake,
            lake,
            Map.of());
    Input input = new Input(node.inputNames().getFirst(), columns, Edge.BOUNDED, Optional.empty());
    NodeCheck check = new NodeCheck(surroundings, facts, node, Optional.of(List.of(input)));
    PlannedNode planned =
        check
            .run(surroundings.types().find(node.type()).orElseThrow(() -> missing))
            .orElseThrow(() -> new InvalidPipeline(document, check.problems()));
    if (!(planned.operation() instanceof Operation.Audit)) {
      throw missing;
    }
    return planned;
  }

  /** Puts audits and what follows them last, so that their rules can name any table written. */
  static List<PipelineNode> order(List<PipelineNode> nodes, NodeTypes types) {
    Set<String> late = new HashSet<>();
    for (PipelineNode node : nodes) {
      if (isQuality(node, types)
          || node.from().stream().anyMatch(input -> late.contains(input.node()))) {
        late.add(node.name());
      }
    }
    return nodes.stream().sorted(Comparator.comparing(node -> late.contains(node.name()))).toList();
  }

  /** The facts for one node: for an audit, tables have the columns that the run gives them. */
  static PipelineFacts facts(
      PipelineFacts facts, PipelineNode node, NodeTypes types, Collection<PlannedNode> planned) {
    return isQuality(node, types)
        ? new PipelineFacts(
            facts.document(),
            facts.parameters(),
            facts.graph(),
            facts.lake(),
            new AsWritten(facts.tables(), planned),
            facts.textColumns())
        : facts;
  }

  private static boolean isQuality(PipelineNode node, NodeTypes types) {
    return types
        .find(node.type())
        .filter(type -> type.spec().category() == NodeSpec.Category.QUALITY)
        .isPresent();
  }

  /** Binds each rule's SQL. */
  static void check(Operation.Audit audit, Input input, QueryCheck queries) {
    queries.checkRowConditions();
    for (Rule rule : audit.rules()) {
      String query = rule.test().query(input);
      queries.columns("WITH %s AS (FROM %s) FROM (%s)".formatted(Rule.BEFORE, input.sql(), query));
    }
  }

  /** The mistakes in going from a write to an audit to a publish. */
  static List<Problem> wiring(Pipeline pipeline, Map<String, PlannedNode> planned) {
    List<Problem> problems = new ArrayList<>();
    for (PlannedNode node : planned.values()) {
      for (PortRef input : node.from()) {
        Operation before = Optional.ofNullable(planned.get(input.node())).orElseThrow().operation();
        if (node.operation() instanceof Operation.Audit
            && !(before instanceof Operation.WriteTable)) {
          problems.add(
              Problem.error(
                  Place.of(node.name(), "from"),
                  "An audit checks a table that the run has written, but "
                      + input
                      + " is no write-table. Put one before the audit."));
        } else if (node.operation() instanceof Operation.Publish
            && !(before instanceof Operation.Audit)) {
          problems.add(
              Problem.error(
                  Place.of(node.name(), "from"),
                  "Only what is audited can be published, but "
                      + input
                      + " is no audit. Put one after the write-table, and publish from that."));
        }
      }
      if (node.operation() instanceof Operation.Audit && !isPublished(node, pipeline, planned)) {
        problems.add(
            Problem.error(
                Place.of(node.name()),
                "Nothing publishes this audit, so its table would stay staged. Add a publish node"
                    + " after it."));
      }
    }
    return problems;
  }

  /** A reader that is itself wrong may be the publish, and has its own problem already. */
  private static boolean isPublished(
      PlannedNode audit, Pipeline pipeline, Map<String, PlannedNode> planned) {
    return pipeline.nodes().stream()
        .filter(node -> node.from().contains(PortRef.main(audit.name())))
        .map(node -> planned.get(node.name()))
        .anyMatch(reader -> reader == null || reader.operation() instanceof Operation.Publish);
  }

  /** Only the columns count, since the rules are planned anew once the tables are staged. */
  private record AsWritten(Tables lake, Collection<PlannedNode> planned) implements Tables {
    @Override
    public TableScan scan(TableName table, TableVersion version) {
      return planned.stream()
          .filter(
              node ->
                  version.equals(TableVersion.CURRENT)
                      && node.operation() instanceof Operation.WriteTable write
                      && write.write().table().equals(table))
          .findFirst()
          .map(node -> TableScan.standIn(node.columns(NodeType.MAIN)))
          .orElseGet(() -> lake.scan(table, version));
    }

    @Override
    public TableScan metadata(TableName table, String kind) {
      return lake.metadata(table, kind);
    }

    @Override
    public TableScan changes(TableName table, TableVersion from, TableVersion to) {
      return lake.changes(table, from, to);
    }
  }
}
