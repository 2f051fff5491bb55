package dev.tarn.engine.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads, changes and prints DuckDB's syntax trees, of SQL that is known to parse. */
public final class QueryTree {
  private final Session session;
  private final JsonNode statement;

  public QueryTree(Session session) {
    this.session = session;
    this.statement = Carry.tree("SELECT 1", session);
  }

  public ObjectNode query(String sql) {
    return (ObjectNode) Carry.root(Carry.tree(sql, session));
  }

  public ObjectNode expression(String sql) {
    return (ObjectNode) query("SELECT " + sql).path("select_list").path(0);
  }

  /** What may follow FROM. */
  public ObjectNode table(String sql) {
    return (ObjectNode) query("FROM " + sql).path("from_table");
  }

  public String querySql(JsonNode query) {
    JsonNode copy = statement.deepCopy();
    ((ObjectNode) copy.path("statements").path(0)).set("node", query);
    return Carry.sql(copy, session);
  }

  public String expressionSql(JsonNode expression) {
    ObjectNode query = Carry.root(statement).deepCopy();
    query.putArray("select_list").add(named(expression, ""));
    return querySql(query).substring("SELECT ".length());
  }

  /** Whether an expression is a call of an aggregate, without OVER. */
  public boolean isAggregate(JsonNode expression) {
    return is(expression, "FUNCTION")
        && Expression.aggregates(session).contains(function(expression));
  }

  public static ObjectNode column(List<String> names) {
    ObjectNode column = JsonNodeFactory.instance.objectNode();
    names.forEach(column.putArray("column_names")::add);
    return column.put("class", "COLUMN_REF").put("type", "COLUMN_REF").put("alias", "");
  }

  /** The parts of a column's name; none for any other expression. */
  public static List<String> names(JsonNode expression) {
    return is(expression, "COLUMN_REF")
        ? SyntaxTree.strings(expression.path("column_names"))
        : List.of();
  }

  /** A copy with an alias. */
  public static ObjectNode named(JsonNode node, String alias) {
    return node.<ObjectNode>deepCopy().put("alias", alias);
  }

  /** Whether a node is of that class of expressions, or of that type. */
  public static boolean is(JsonNode node, String kind) {
    return node.path(node.has("class") ? "class" : "type").asText().equals(kind);
  }

  /** The folded name of the function that an expression calls; else empty. */
  public static String function(JsonNode expression) {
    return Sql.fold(expression.path("function_name").asText());
  }

  public static List<JsonNode> arguments(JsonNode call) {
    return call.path("arguments").valueStream().map(each -> each.path("expression")).toList();
  }

  /** A node and all below it. */
  public static Stream<JsonNode> all(JsonNode node) {
    return Stream.concat(Stream.of(node), node.valueStream().flatMap(QueryTree::all));
  }

  /** A copy in which the outermost nodes that have a replacement are replaced. Aliases stay. */
  public static JsonNode replace(
      JsonNode node, Function<JsonNode, Optional<? extends JsonNode>> replacement) {
    if (node instanceof ArrayNode array) {
      ArrayNode copy = array.arrayNode();
      array.forEach(child -> copy.add(replace(child, replacement)));
      return copy;
    }
    if (!(node instanceof ObjectNode object)) {
      return node;
    }
    Optional<? extends JsonNode> other = replacement.apply(node);
    if (other.isPresent()) {
      return node.has("class") ? named(other.get(), node.path("alias").asText()) : other.get();
    }
    ObjectNode copy = object.objectNode();
    object.properties().forEach(p -> copy.set(p.getKey(), replace(p.getValue(), replacement)));
    return copy;
  }

  /** Whether two expressions are the same but for their places, aliases and names' case. */
  public static boolean alike(JsonNode one, JsonNode other) {
    return one.path("class").equals(other.path("class")) && bare(one).equals(bare(other));
  }

  private static JsonNode bare(JsonNode expression) {
    JsonNode copy =
        replace(
            expression,
            node ->
                Optional.of(names(node))
                    .filter(names -> !names.isEmpty())
                    .map(names -> column(names.stream().map(Sql::fold).toList())));
    for (JsonNode node : all(copy).filter(JsonNode::isObject).toList()) {
      ((ObjectNode) node).remove(List.of("query_location", "query_location_length", "alias"));
    }
    return copy;
  }
}
