package dev.tarn.engine.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.lake.Tables;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Checks where maintenance nodes stand in a pipeline. */
final class MaintenanceCheck {
  private MaintenanceCheck() {}

  static List<Problem> problems(Map<String, PlannedNode> planned, Tables tables) {
    List<Problem> problems = new ArrayList<>();
    Set<TableName> written =
        planned.values().stream()
            .filter(PlannedNode::isSink)
            .flatMap(node -> node.table().stream())
            .collect(toSet());
    for (PlannedNode node : planned.values()) {
      if (!node.maintains()) {
        node.from().stream()
            .filter(input -> requireNonNull(planned.get(input.node())).maintains())
            .map(
                input ->
                    "%s runs after the commit, so only other maintenance can follow it. Take the rows from a node before it."
                        .formatted(input.node()))
            .forEach(
                message -> problems.add(Problem.error(Place.of(node.name(), "from"), message)));
      } else if (node.from().isEmpty() && !written.contains(node.table().orElseThrow())) {
        try {
          tables.scan(node.table().orElseThrow(), TableVersion.CURRENT);
        } catch (TarnException e) {
          problems.add(Mistake.problem(e, Place.of(node.name(), "table")));
        }
      }
    }
    return problems;
  }
}
