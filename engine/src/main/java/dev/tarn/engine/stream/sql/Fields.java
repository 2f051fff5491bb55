package dev.tarn.engine.stream.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.sql.QueryTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a FROM clause offers, and the relation that holds it. */
record Fields(Input relation, List<Field> fields) {
  /**
   * A column of the relation, which a query knows as {@code qualifier.name}.
   *
   * @param isShown whether a bare name and a bare star find it
   */
  record Field(String qualifier, String name, String column, boolean isShown) {}

  /** The columns of a table that is a relation. */
  static Fields of(Input relation, JsonNode table) {
    String alias = table.path("alias").asText();
    List<Field> fields = new ArrayList<>();
    for (Column column : relation.columns()) {
      fields.add(
          new Field(
              alias.isEmpty() ? relation.name() : alias,
              table.path("column_name_alias").path(fields.size()).asText(column.name()),
              column.name(),
              true));
    }
    return new Fields(relation, fields);
  }

  /** A reference to the relation's column for one that a query makes, if it is to one of these. */
  Optional<ObjectNode> find(JsonNode reference, List<String> prefix, int parts) {
    List<String> names = QueryTree.names(reference);
    if (names.size() < parts) {
      return Optional.empty();
    }
    return fields.stream()
        .filter(field -> field.name().equalsIgnoreCase(names.get(parts - 1)))
        .filter(
            field ->
                parts == 1 ? field.isShown() : field.qualifier().equalsIgnoreCase(names.getFirst()))
        .findFirst()
        .map(
            field ->
                QueryTree.column(
                    Stream.of(prefix, List.of(field.column()), names.subList(parts, names.size()))
                        .flatMap(List::stream)
                        .toList()));
  }

  /** A copy of an expression that names the relation's own columns. */
  JsonNode resolve(JsonNode expression) {
    return QueryTree.replace(
        expression, node -> find(node, List.of(), 2).or(() -> find(node, List.of(), 1)));
  }

  /** A select list with its stars spelt out; empty if one is more than a star. */
  Optional<List<JsonNode>> spell(JsonNode items) {
    List<JsonNode> spelt = new ArrayList<>();
    for (JsonNode item : items) {
      if (QueryTree.all(item).noneMatch(node -> QueryTree.is(node, "STAR"))) {
        spelt.add(resolve(item));
      } else if (!QueryTree.is(item, "STAR")
          || item.path("columns").asBoolean()
          || Stream.of("expr", "exclude_list", "qualified_exclude_list", "replace_list")
              .anyMatch(extra -> !item.path(extra).isEmpty())) {
        return Optional.empty();
      } else {
        String of = item.path("relation_name").asText();
        fields.stream()
            .filter(
                field -> of.isEmpty() ? field.isShown() : field.qualifier().equalsIgnoreCase(of))
            .forEach(field -> spelt.add(QueryTree.column(List.of(field.column()))));
      }
    }
    return Optional.of(spelt);
  }
}
