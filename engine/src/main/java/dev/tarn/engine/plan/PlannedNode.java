package dev.tarn.engine.plan;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.pipeline.PortRef;
import dev.tarn.engine.sql.BoundSql;
import dev.tarn.engine.sql.TableReference;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A node that was found to be right.
 *
 * @param from the outputs that it reads, in the order of {@code inputs}
 * @param outputs the columns of each output
 * @param edges the kind and key of each output
 * @param reach its operation's and its expressions' together
 * @param code the SQL in its settings
 * @param scan the table that it reads, if it is a table's reader
 * @param logic its type and settings in a form that spelling and names of nodes do not change
 */
public record PlannedNode(
    String name,
    List<PortRef> from,
    List<Input> inputs,
    Operation operation,
    Map<String, List<Column>> outputs,
    Map<String, Edge> edges,
    Operation.Reach reach,
    List<BoundSql> code,
    Optional<TableReference> scan,
    String logic) {

  public Input input() {
    return inputs.getFirst();
  }

  public Edge edge(String port) {
    return requireNonNull(edges.get(port), port);
  }

  /** Whether it takes or gives a stream. */
  public boolean streams() {
    return operation instanceof Operation.Follow
        || inputs.stream().anyMatch(input -> input.edge().isStream());
  }

  public boolean isSink() {
    return operation instanceof Operation.Write || operation instanceof Operation.WriteTable;
  }

  public boolean maintains() {
    return operation instanceof Operation.Maintain;
  }

  /** The lake table that it reads, writes or maintains. */
  Optional<TableName> table() {
    return switch (operation) {
      case Operation.ReadTable read -> Optional.of(read.table());
      case Operation.WriteTable write -> Optional.of(write.write().table());
      case Operation.Maintain maintain -> Optional.of(maintain.request().table());
      case Operation.Audit _, Operation.Publish _ -> input().table();
      case Operation.Transform _,
          Operation.Operate _,
          Operation.Follow _,
          Operation.Read _,
          Operation.Write _ ->
          Optional.empty();
    };
  }

  /** Whether its query may pair its inputs' rows with those of another relation. */
  boolean joins() {
    return !tables().isEmpty() || (from.size() > 1 && !reach.isRowWise());
  }

  public List<Column> columns(String port) {
    return requireNonNull(outputs.get(port), port);
  }

  /** The lake tables that its SQL reads. */
  public List<TableReference> tables() {
    return code.stream().flatMap(sql -> sql.tables().stream()).toList();
  }

  /** How many times its query reads the input at that index, at most. */
  public int readsOf(int index) {
    String name = Sql.fold(inputs.get(index).name());
    long mentions =
        code.stream().flatMap(sql -> sql.relations().stream()).filter(name::equals).count();
    return (int) Math.max(1, mentions);
  }

  PlannedNode reading(TableReference table) {
    return new PlannedNode(
        name, from, inputs, operation, outputs, edges, reach, code, Optional.of(table), logic);
  }
}
