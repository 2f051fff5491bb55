package dev.tarn.engine.sql;

import static dev.tarn.engine.sql.QueryTree.all;
import static dev.tarn.engine.sql.QueryTree.function;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Input;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One SQL expression, for the stream operators that take it apart. It never changes. */
public final class Expression {
  private static final Set<String> BEYOND_ITS_COLUMNS =
      Set.of("SUBQUERY", "WINDOW", "STAR", "POSITIONAL_REFERENCE", "COLLATE");
  private static final Set<String> ORDERED_AGGREGATES =
      Set.of(
          "first",
          "last",
          "any_value",
          "arbitrary",
          "list",
          "array_agg",
          "string_agg",
          "group_concat",
          "listagg");

  /** Given an order, these aggregate the values that it goes by, and so take only one. */
  private static final Set<String> WITHIN_GROUP = Set.of("mode", "quantile_cont", "quantile_disc");

  private static volatile Set<String> aggregates = Set.of();

  private final Session session;
  private final JsonNode statement;
  private final JsonNode node;

  /**
   * Two values that a condition compares.
   *
   * @param pairsNulls whether it holds if both are NULL
   */
  public record Equality(Expression left, Expression right, boolean pairsNulls) {}

  /** A call of a function, with neither DISTINCT nor ORDER BY. Its name is folded. */
  public record Call(
      String name, List<Expression> arguments, Optional<Expression> filter, Expression whole) {}

  private Expression(Session session, JsonNode statement, JsonNode node) {
    this.session = session;
    this.statement = statement;
    this.node = node;
  }

  /** Parses SQL that is known to be one expression. The session must outlast its use. */
  public static Expression parse(String sql, Session session) {
    JsonNode statement = Carry.tree("SELECT " + sql, session);
    return new Expression(session, statement, items(statement).path(0));
  }

  /** The value that one item of an ORDER BY sorts by. */
  public static Expression ofOrdering(String item, Session session) {
    return parse("1", session).part(orders(item, session).path(0).path("expression"));
  }

  public String sql() {
    JsonNode copy = statement.deepCopy();
    ((ArrayNode) items(copy)).removeAll().add(node.<ObjectNode>deepCopy().put("alias", ""));
    return Carry.sql(copy, session).substring("SELECT ".length());
  }

  /**
   * Whether it is one value that follows from the columns that it names and from nothing else: not
   * from whole rows, other rows, tables, collations, the clock or chance.
   */
  public boolean isSelfContained(List<Input> inputs) {
    return !node.isMissingNode()
        && all(node).noneMatch(each -> BEYOND_ITS_COLUMNS.contains(each.path("class").asText()))
        && functions()
            .noneMatch(
                name ->
                    References.unnests(name)
                        || References.draws(name)
                        || Carry.CLOCKS.contains(name))
        && references()
            .filter(names -> names.size() == 1)
            .map(List::getFirst)
            .filter(
                name -> inputs.stream().allMatch(in -> Column.find(in.columns(), name).isEmpty()))
            .noneMatch(
                name ->
                    Carry.CLOCKS.contains(name)
                        || inputs.stream().anyMatch(in -> Sql.fold(in.name()).equals(name)));
  }

  /** Those of an input's columns that it may name, in their order. */
  public List<Column> columns(Input input) {
    return columns(input, List.of());
  }

  /** The same beside other inputs, whose names a column of this one may have too. */
  public List<Column> columns(Input input, List<Input> inputs) {
    String relation = Sql.fold(input.name());
    List<String> named =
        references()
            .filter(names -> inputs.stream().noneMatch(in -> !in.equals(input) && isOf(names, in)))
            .flatMap(names -> names.stream().limit(names.getFirst().equals(relation) ? 2 : 1))
            .toList();
    return input.columns().stream()
        .filter(column -> named.contains(Sql.fold(column.name())))
        .toList();
  }

  /** The input's column, if the expression is nothing more. */
  public Optional<Column> asColumn(Input input) {
    List<String> names = SyntaxTree.strings(node.path("column_names"));
    boolean isOwn =
        names.size() == 1
            || (names.size() == 2 && Sql.fold(names.getFirst()).equals(Sql.fold(input.name())));
    return isOwn ? Column.find(input.columns(), names.getLast()) : Optional.empty();
  }

  /** The conditions that AND joins; itself if there is no AND. */
  public List<Expression> conjuncts() {
    return node.path("type").asText().equals("CONJUNCTION_AND")
        ? node.path("children").valueStream().flatMap(c -> part(c).conjuncts().stream()).toList()
        : List.of(this);
  }

  public Optional<Equality> equated() {
    String type = node.path("type").asText();
    boolean pairsNulls = type.equals("COMPARE_NOT_DISTINCT_FROM");
    return pairsNulls || type.equals("COMPARE_EQUAL")
        ? Optional.of(new Equality(part(node.path("left")), part(node.path("right")), pairsNulls))
        : Optional.empty();
  }

  /** Whether it has an aggregate, such as {@code last}, that goes by the order of its rows. */
  public boolean followsOrder() {
    return functions()
        .anyMatch(
            name ->
                ORDERED_AGGREGATES.contains(name)
                    || name.matches("json_group_.*|arg_?m(in|ax).*|m(in|ax)_by"));
  }

  /** The same, with such aggregates ordered by a quoted column after any order of their own. */
  public Expression inOrderOf(String column) {
    return ordered(column, ORDERED_AGGREGATES);
  }

  /**
   * The same, with every aggregate so ordered by some quoted columns. Then even ties and rounding
   * come out the same each time.
   */
  public Expression whollyInOrderOf(String columns) {
    return ordered(columns, aggregates(session));
  }

  static Set<String> aggregates(Session session) {
    if (aggregates.isEmpty()) {
      aggregates =
          SqlFunction.all(session).stream()
              .filter(SqlFunction::isAggregate)
              .map(SqlFunction::name)
              .collect(Collectors.toUnmodifiableSet());
    }
    return aggregates;
  }

  private Expression ordered(String columns, Set<String> functions) {
    JsonNode ordering = orders(columns, session);
    JsonNode copy = node.deepCopy();
    for (JsonNode call : all(copy).filter(each -> functions.contains(function(each))).toList()) {
      ArrayNode orders = (ArrayNode) call.path("order_bys").path("orders");
      if (!call.path("distinct").asBoolean()) {
        if (orders.isEmpty() || !WITHIN_GROUP.contains(function(call))) {
          ordering.forEach(orders::add);
        }
      } else if (orders.isEmpty() && !call.path("arguments").isEmpty()) {
        // Distinct values can only be put in an order of their own.
        ObjectNode byValue = ordering.path(0).deepCopy();
        orders.add(
            byValue.<ObjectNode>set(
                "expression", call.path("arguments").path(0).path("expression")));
      }
    }
    return part(copy);
  }

  /** The same, with the SQL that {@code replacement} gives in place of some calls. */
  public Expression replacing(Function<Call, Optional<String>> replacement) {
    JsonNode copy = node.deepCopy();
    replace(copy, replacement);
    return part(copy);
  }

  private void replace(JsonNode at, Function<Call, Optional<String>> replacement) {
    Optional<String> sql = call(at).flatMap(replacement);
    if (sql.isPresent()) {
      JsonNode alias = at.path("alias");
      ((ObjectNode) at)
          .removeAll()
          .<ObjectNode>setAll((ObjectNode) parse(sql.get(), session).node)
          .set("alias", alias);
    } else {
      at.forEach(child -> replace(child, replacement));
    }
  }

  private Optional<Call> call(JsonNode at) {
    if (!at.path("class").asText().equals("FUNCTION")
        || at.path("distinct").asBoolean()
        || at.path("export_state").asBoolean()
        || !at.path("schema").asText().isEmpty()
        || !at.path("order_bys").path("orders").isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Call(
            function(at),
            at.path("arguments").valueStream().map(each -> part(each.path("expression"))).toList(),
            Optional.of(at.path("filter")).filter(JsonNode::isObject).map(this::part),
            part(at)));
  }

  private Expression part(JsonNode other) {
    return new Expression(session, statement, other);
  }

  private Stream<String> functions() {
    return all(node).map(QueryTree::function);
  }

  private Stream<List<String>> references() {
    return node.findValues("column_names").stream()
        .map(names -> SyntaxTree.strings(names).stream().map(Sql::fold).toList());
  }

  private static boolean isOf(List<String> names, Input input) {
    return names.size() > 1
        && names.getFirst().equals(Sql.fold(input.name()))
        && Column.find(input.columns(), names.get(1)).isPresent();
  }

  private static JsonNode orders(String items, Session session) {
    JsonNode query = Carry.root(Carry.tree("SELECT 1 ORDER BY " + items, session));
    return query.path("modifiers").path(0).path("orders");
  }

  private static JsonNode items(JsonNode statement) {
    return Carry.root(statement).path("select_list");
  }
}
