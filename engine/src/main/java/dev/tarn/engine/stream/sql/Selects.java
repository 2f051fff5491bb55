package dev.tarn.engine.stream.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.sql.QueryTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Turns a query into parts, from its subqueries outwards, each as incremental as it can be. */
final class Selects {
  private final Parts parts;
  private final QueryTree trees;
  private final Groups groups;

  Selects(StreamQuery query, Parts parts, Emission emission) {
    this.parts = parts;
    this.trees = parts.trees();
    this.groups = new Groups(query, parts, emission);
  }

  /** The relation that holds a query's result. */
  Input plan(ObjectNode given, boolean isOutermost) {
    if (!given.findValuesAsText("type").contains("RECURSIVE_CTE_NODE") && !hasWindows(given)) {
      Optional<Input> stateless = parts.stateless(given);
      if (stateless.isPresent()) {
        return stateless.get();
      }
    }
    ObjectNode query = given.deepCopy();
    if (QueryTree.is(query, "SELECT_NODE")) {
      GroupKeys.spell(query, parts);
      query = GroupKeys.byWindow(query, trees);
    }
    if (!defineTables(query)) {
      return parts.whole(query);
    }
    if (!QueryTree.is(query, "SELECT_NODE")) {
      ArrayNode children = query.withArray("children");
      for (int i = 0; i < children.size(); i++) {
        int index = i;
        part(children.get(i)).ifPresent(it -> children.set(index, trees.query("FROM " + it.sql())));
      }
      return parts.whole(query);
    }
    query.set("from_table", withParts(query.path("from_table")));
    List<Column> columns = parts.describe(given);
    ObjectNode select = query;
    return parts
        .attempt(() -> incremental(select, columns, isOutermost))
        .orElseGet(() -> parts.whole(named(select, columns)));
  }

  private static boolean hasWindows(JsonNode query) {
    return QueryTree.all(query).anyMatch(WindowCall::is);
  }

  private static boolean hasSubquery(JsonNode node) {
    return QueryTree.all(node).anyMatch(each -> QueryTree.is(each, "SUBQUERY"));
  }

  /** Gives each item its name, unless stars hide which is which. */
  private static ObjectNode named(ObjectNode select, List<Column> columns) {
    ArrayNode items = select.withArray("select_list");
    if (items.size() == columns.size()
        && QueryTree.all(items).noneMatch(node -> QueryTree.is(node, "STAR"))) {
      for (int i = 0; i < items.size(); i++) {
        items.set(i, QueryTree.named(items.get(i), columns.get(i).name()));
      }
    }
    return select;
  }

  /** Makes a part of each table of the WITH clause, and says whether that could be done. */
  private boolean defineTables(ObjectNode query) {
    ArrayNode defined = query.withObject("cte_map").withArray("map");
    if (defined.isEmpty()) {
      return true;
    }
    List<String> names =
        query.findValues("cte_map").stream()
            .flatMap(map -> map.path("map").valueStream())
            .map(entry -> Sql.fold(entry.path("key").asText()))
            .toList();
    if (Set.copyOf(names).size() < names.size()
        || QueryTree.all(query).anyMatch(node -> QueryTree.is(node, "RECURSIVE_CTE_NODE"))) {
      return false;
    }
    while (!defined.isEmpty()) {
      JsonNode entry = defined.remove(0);
      JsonNode body = entry.path("value").path("query_node");
      ObjectNode subquery = trees.table("(SELECT 1)");
      subquery.withObject("subquery").set("node", body);
      Optional<Input> part = part(body);
      query.setAll(
          (ObjectNode)
              QueryTree.replace(
                  query,
                  node ->
                      Optional.of(node)
                          .filter(table -> QueryTree.is(table, "BASE_TABLE"))
                          .filter(
                              table ->
                                  table
                                      .path("table_name")
                                      .asText()
                                      .equalsIgnoreCase(entry.path("key").asText()))
                          .map(table -> standIn(table, entry, part, subquery))));
      defined = query.withObject("cte_map").withArray("map");
    }
    return true;
  }

  private ObjectNode standIn(
      JsonNode table, JsonNode entry, Optional<Input> part, ObjectNode subquery) {
    ObjectNode other = part.map(it -> trees.table(it.sql())).orElseGet(subquery::deepCopy);
    ArrayNode names = (ArrayNode) table.path("column_name_alias").deepCopy();
    entry.path("value").path("aliases").valueStream().skip(names.size()).forEach(names::add);
    return Parts.inPlaceOf(table, other).set("column_name_alias", names);
  }

  private JsonNode withParts(JsonNode table) {
    if (QueryTree.is(table, "JOIN")) {
      ObjectNode join = table.deepCopy();
      join.set("left", withParts(table.path("left")));
      return join.set("right", withParts(table.path("right")));
    }
    return QueryTree.is(table, "SUBQUERY")
        ? part(table.path("subquery").path("node"))
            .<JsonNode>map(it -> Parts.inPlaceOf(table, trees.table(it.sql())))
            .orElse(table)
        : table;
  }

  /** Empty for a subquery that is bounded, depends on the query around it, or is for its order. */
  private Optional<Input> part(JsonNode subquery) {
    boolean isWanted =
        parts.streams()
            ? parts.readsStreams(subquery) && !onlySorts(subquery)
            : hasWindows(subquery);
    return isWanted && parts.attempt(() -> Optional.of(parts.describe(subquery))).isPresent()
        ? Optional.of(plan((ObjectNode) subquery, false))
        : Optional.empty();
  }

  static boolean onlySorts(JsonNode query) {
    JsonNode modifiers = query.path("modifiers");
    return modifiers.size() == 1 && QueryTree.is(modifiers.path(0), "ORDER_MODIFIER");
  }

  private Optional<Input> incremental(
      ObjectNode select, List<Column> columns, boolean isOutermost) {
    ObjectNode clauses = select.deepCopy();
    JsonNode from = clauses.remove("from_table");
    // A subquery has names of its own, so a condition with one stays with the FROM clause.
    JsonNode early =
        hasSubquery(select.path("where_clause")) ? select.path("where_clause") : clauses.nullNode();
    if (!early.isNull()) {
      clauses.putNull("where_clause");
    }
    boolean isGrouped =
        !select.path("group_expressions").isEmpty()
            || QueryTree.all(clauses).anyMatch(trees::isAggregate);
    boolean isByWindow = select.path("group_expressions").valueStream().anyMatch(WindowCall::is);
    if (select.path("group_sets").size() > 1
        || !select.path("aggregate_handling").asText().equals("STANDARD_HANDLING")
        || !select.path("sample").isEmpty()
        || !(parts.streams() ? parts.readsStreams(from) : isByWindow)
        || !(isGrouped || QueryTree.is(from, "JOIN"))
        || hasSubquery(clauses)) {
      return Optional.empty();
    }
    Optional<Fields> joined =
        early.isNull() ? parts.attempt(() -> new Joins(parts, select).of(from)) : Optional.empty();
    if (joined.isEmpty() && !isGrouped) {
      return Optional.empty();
    }
    Fields fields = joined.orElseGet(() -> gathered(from, early, clauses));
    Optional<List<JsonNode>> items = fields.spell(select.path("select_list"));
    if (items.filter(list -> list.size() == columns.size()).isEmpty()) {
      return Optional.empty();
    }
    ObjectNode resolved = (ObjectNode) fields.resolve(clauses);
    // In ORDER BY, a bare name is first of all an item's.
    resolved.set(
        "modifiers",
        QueryTree.replace(
            select.path("modifiers"),
            node ->
                Optional.of(QueryTree.names(node))
                    .filter(names -> !names.isEmpty())
                    .map(
                        names ->
                            names.size() == 1 && Column.find(columns, names.getFirst()).isPresent()
                                ? node
                                : fields.resolve(node))));
    resolved.putArray("select_list").addAll(items.get());
    named(resolved, columns).set("from_table", trees.table(fields.relation().sql()));
    return (isGrouped
            ? groups.split(resolved, fields.relation(), isOutermost)
            : Optional.of(resolved))
        .map(parts::whole)
        .filter(result -> result.columns().equals(columns));
  }

  /** Any FROM clause and condition, as a relation of the columns that the other clauses name. */
  private Fields gathered(JsonNode from, JsonNode condition, JsonNode clauses) {
    ObjectNode rows = trees.query("SELECT 1 AS \"tarn:one\"");
    rows.set("from_table", from);
    rows.set("where_clause", condition);
    List<Fields.Field> fields = new ArrayList<>();
    for (List<String> names :
        QueryTree.all(clauses)
            .map(QueryTree::names)
            .filter(names -> !names.isEmpty())
            .map(names -> names.subList(0, Math.min(2, names.size())))
            .distinct()
            .toList()) {
      String column = "tarn:column " + fields.size();
      ObjectNode more = rows.deepCopy();
      more.withArray("select_list").add(QueryTree.named(QueryTree.column(names), column));
      if (parts.attempt(() -> Optional.of(parts.describe(more))).isPresent()) {
        rows = more;
        boolean isBare = names.size() == 1;
        fields.add(
            new Fields.Field(isBare ? "" : names.getFirst(), names.getLast(), column, isBare));
      }
    }
    return new Fields(parts.whole(rows), fields);
  }
}
