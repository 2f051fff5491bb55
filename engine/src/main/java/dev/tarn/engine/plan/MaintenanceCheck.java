package dev.tarn.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.Rewrites;
import dev.tarn.engine.lake.Tables;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks where maintenance nodes stand in a pipeline, and that they fit their tables. */
final class MaintenanceCheck {
  private MaintenanceCheck() {}

  static List<Problem> problems(Map<String, PlannedNode> planned, Tables tables, Session session) {
    List<Problem> problems = new ArrayList<>();
    Map<TableName, List<Column>> written = new HashMap<>();
    for (PlannedNode node : planned.values()) {
      if (node.operation() instanceof Operation.WriteTable write) {
        written.put(write.write().table(), requireNonNull(node.outputs().get(NodeType.MAIN)));
      }
    }
    for (PlannedNode node : planned.values()) {
      if (!(node.operation() instanceof Operation.Maintain maintain)) {
        node.from().stream()
            .filter(input -> requireNonNull(planned.get(input.node())).maintains())
            .map(
                input ->
                    "%s runs after the commit, so only other maintenance can follow it. Take the rows from a node before it."
                        .formatted(input.node()))
            .forEach(
                message -> problems.add(Problem.error(Place.of(node.name(), "from"), message)));
        continue;
      }
      if (maintain.every().isPresent()
          && planned.values().stream().noneMatch(PlannedNode::streams)) {
        problems.add(
            Problem.warning(
                Place.of(node.name(), "every"),
                "This pipeline has no stream, so the node runs once in each run, whatever every"
                    + " says."));
      }
      Maintenance request = maintain.request();
      Place.InNode place = Place.of(node.name(), "table");
      try {
        List<Column> columns = written.get(request.table());
        if (columns == null) {
          columns = tables.scan(request.table(), TableVersion.CURRENT).columns();
        }
        place = Place.of(node.name());
        // Another branch may have other columns.
        if (request.branch().isEmpty()) {
          Rewrites.check(request, columns, session);
        }
      } catch (TarnException e) {
        problems.add(Mistake.problem(e, place));
      }
    }
    return problems;
  }
}
