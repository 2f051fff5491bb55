package dev.tarn.engine.plan;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.sql.SqlText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the columns that a source should leave as text. A file in which all of a column's codes
 * happen to look like numbers is read as numbers, and a text column would get 1.50 for its 1.5.
 */
final class TextColumns {
  private TextColumns() {}

  /** By source, the columns that no SQL after it mentions and that only go to text columns. */
  static Map<String, Set<String>> of(Plan plan) {
    Map<String, Set<String>> found = new HashMap<>();
    for (PlannedNode source : plan.nodes()) {
      if (source.operation() instanceof Operation.Read) {
        List<PlannedNode> after = after(source, plan);
        List<PlannedNode> sinks = after.stream().filter(PlannedNode::isSink).toList();
        for (Column column : source.columns(NodeType.MAIN)) {
          if (column.type() != DataType.Simple.VARCHAR
              && !sinks.isEmpty()
              && sinks.stream().allMatch(sink -> storesAsText(sink, column))
              && after.stream()
                  // An audit sees the column as it is stored.
                  .filter(node -> !(node.operation() instanceof Operation.Audit))
                  .flatMap(node -> node.code().stream())
                  .noneMatch(code -> mentions(code.sql(), column))) {
            found.computeIfAbsent(source.name(), _ -> new HashSet<>()).add(column.name());
          }
        }
      }
    }
    return found;
  }

  private static List<PlannedNode> after(PlannedNode source, Plan plan) {
    Set<PortRef> reached = new HashSet<>(Set.of(PortRef.main(source.name())));
    List<PlannedNode> after = new ArrayList<>();
    for (PlannedNode node : plan.nodes()) {
      if (node.from().stream().anyMatch(reached::contains)) {
        after.add(node);
        node.outputs().keySet().forEach(port -> reached.add(new PortRef(node.name(), port)));
      }
    }
    return after;
  }

  private static boolean storesAsText(PlannedNode sink, Column column) {
    return Column.find(sink.columns(NodeType.MAIN), column.name())
            .filter(stored -> stored.type() == DataType.Simple.VARCHAR)
            .isPresent()
        && sink.input().columns().contains(column);
  }

  private static boolean mentions(String sql, Column column) {
    Set<String> spellings = Set.of(Sql.fold(column.name()), Sql.fold(Sql.name(column.name())));
    return SqlText.tokens(sql).stream()
        .anyMatch(token -> spellings.contains(Sql.fold(token.span().of(sql))));
  }
}
