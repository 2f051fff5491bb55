package dev.tarn.engine.stream.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.sql.QueryTree;
import dev.tarn.engine.sql.StreamMark;
import dev.tarn.engine.sql.StreamText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Brings the many ways to write a GROUP BY into one: a list of expressions over the rows. */
final class GroupKeys {
  private static final Set<String> PICKS_ONE = Set.of("max", "min", "any_value", "first", "last");

  private GroupKeys() {}

  /** Spells out ALL, numbers and aliases. Grouping sets stay as they are. */
  static void spell(ObjectNode select, Parts parts) {
    JsonNode items = select.path("select_list");
    if (select.path("group_sets").size() > 1
        || QueryTree.all(items).anyMatch(node -> QueryTree.is(node, "STAR"))) {
      return;
    }
    QueryTree trees = parts.trees();
    List<JsonNode> keys = new ArrayList<>();
    boolean isAll = select.path("aggregate_handling").asText().equals("FORCE_AGGREGATES");
    if (!isAll && select.path("group_expressions").isEmpty()) {
      return;
    }
    ObjectNode rows = trees.query("SELECT *");
    rows.set("from_table", select.path("from_table"));
    List<Column> columns = parts.describe(rows);
    Map<String, JsonNode> aliases = new HashMap<>();
    for (JsonNode item : isAll ? items : List.<JsonNode>of()) {
      if (QueryTree.all(item).noneMatch(trees::isAggregate)
          && item.findValue("column_names") != null) {
        keys.add(QueryTree.named(item, ""));
      }
    }
    for (JsonNode key : select.path("group_expressions")) {
      List<String> names = QueryTree.names(key);
      JsonNode meant = key;
      if (key.path("literal").path("kind").asText().equals("INTEGER")) {
        meant = items.path(key.path("literal").path("text").asInt() - 1);
      } else if (names.size() == 1 && Column.find(columns, names.getFirst()).isEmpty()) {
        meant =
            items
                .valueStream()
                .filter(item -> item.path("alias").asText().equalsIgnoreCase(names.getFirst()))
                .findFirst()
                .orElse(key);
        aliases.put(Sql.fold(names.getFirst()), meant);
      }
      keys.add(QueryTree.named(meant, ""));
    }
    ObjectNode spelt = set(select.deepCopy(), keys);
    for (String clause : List.of("select_list", "having")) {
      spelt.set(clause, QueryTree.replace(select.path(clause), node -> meaning(node, aliases)));
    }
    // An aggregate behind a macro, say, is known only to DuckDB.
    parts.attempt(() -> Optional.of(parts.describe(spelt))).ifPresent(_ -> select.setAll(spelt));
  }

  /** What a key's alias stands for. It may be used before it is given. */
  private static Optional<JsonNode> meaning(JsonNode node, Map<String, JsonNode> aliases) {
    List<String> names = QueryTree.names(node);
    if (QueryTree.is(node, "SUBQUERY")) {
      return Optional.of(node);
    }
    return names.size() == 1
        ? Optional.ofNullable(aliases.get(Sql.fold(names.getFirst())))
        : Optional.empty();
  }

  static ObjectNode set(ObjectNode select, List<JsonNode> keys) {
    select
        .put("aggregate_handling", "STANDARD_HANDLING")
        .putArray("group_expressions")
        .addAll(keys);
    ArrayNode sets = select.putArray("group_sets");
    if (!keys.isEmpty()) {
      IntStream.range(0, keys.size()).forEach(sets.addArray()::add);
    }
    return select;
  }

  /**
   * A query that groups a window's table function by its bounds, as one that groups the function's
   * input by the window. Any other stays as it is.
   */
  static ObjectNode byWindow(ObjectNode select, QueryTree trees) {
    JsonNode table = select.path("from_table");
    JsonNode outer = table.path("subquery").path("node");
    JsonNode inner = outer.path("from_table").path("subquery").path("node");
    JsonNode window = inner.path("select_list").path(1);
    if (!window.path("alias").asText().equals(StreamText.WINDOW)
        || StreamMark.of(window).orElseThrow() == StreamMark.CUMULATE
        || select.path("group_sets").size() != 1) {
      return select;
    }
    Map<String, JsonNode> bounds = new HashMap<>();
    String call = trees.expressionSql(window);
    for (int i = 1; i <= 2; i++) {
      bounds.put(
          outer.path("select_list").path(i).path("alias").asText(),
          trees.expression("struct_extract(%s, '%s')".formatted(call, i == 1 ? "start" : "end")));
    }
    Function<JsonNode, Optional<JsonNode>> bound =
        node ->
            QueryTree.names(node).reversed().stream()
                .limit(1)
                .findFirst()
                .map(Sql::fold)
                .map(bounds::get);
    List<JsonNode> keys =
        new ArrayList<>(
            select
                .path("group_expressions")
                .valueStream()
                .filter(key -> bound.apply(key).isEmpty())
                .toList());
    if (keys.size() == select.path("group_expressions").size()) {
      return select;
    }
    ObjectNode rest = set(select.deepCopy(), keys);
    rest.remove("from_table");
    ObjectNode result =
        (ObjectNode)
            QueryTree.replace(
                rest,
                node ->
                    bound.apply(
                        PICKS_ONE.contains(QueryTree.function(node))
                                && QueryTree.is(node, "FUNCTION")
                                && node.path("arguments").size() == 1
                                && node.path("filter").isNull()
                            ? QueryTree.arguments(node).getFirst()
                            : node));
    boolean readsBounds =
        Stream.concat(
                Stream.of(result.path("where_clause"), result.path("group_expressions")),
                QueryTree.all(result).filter(trees::isAggregate))
            .flatMap(QueryTree::all)
            .anyMatch(WindowCall::is);
    if (readsBounds) {
      return select;
    }
    keys.add(QueryTree.named(window, ""));
    String alias = table.path("alias").asText();
    JsonNode rows = inner.path("from_table");
    result.set("from_table", alias.isEmpty() ? rows : QueryTree.named(rows, alias));
    return set(result, keys);
  }
}
