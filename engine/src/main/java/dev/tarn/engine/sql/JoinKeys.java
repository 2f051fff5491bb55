package dev.tarn.engine.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.table.RowChange;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the columns of a table that a MERGE's condition requires to equal ones of its source. */
record JoinKeys(String tableAlias, List<Column> columns, String sourceAlias) {
  Stream<RowChange.Key> of(JsonNode condition) {
    JsonNode left = condition.path("left");
    JsonNode right = condition.path("right");
    return switch (condition.path("type").asText()) {
      case "CONJUNCTION_AND" -> condition.path("children").valueStream().flatMap(this::of);
      case "COMPARE_EQUAL", "COMPARE_NOT_DISTINCT_FROM" ->
          key(left, right).or(() -> key(right, left)).stream();
      default -> Stream.empty();
    };
  }

  private Optional<RowChange.Key> key(JsonNode ofTable, JsonNode ofSource) {
    return name(ofTable, tableAlias, true)
        .flatMap(name -> Column.find(columns, name))
        .flatMap(
            column ->
                name(ofSource, sourceAlias, false)
                    .map(name -> new RowChange.Key(column.name(), name)));
  }

  /** A bare name that both sides have is DuckDB's to refuse. */
  private Optional<String> name(JsonNode node, String alias, boolean isTable) {
    List<String> names = SyntaxTree.strings(node.path("column_names"));
    boolean fits =
        names.size() == 1
            ? Column.find(columns, names.getFirst()).isPresent() == isTable
            : names.size() == 2 && Sql.fold(names.getFirst()).equals(Sql.fold(alias));
    return fits ? Optional.of(names.getLast()) : Optional.empty();
  }
}
