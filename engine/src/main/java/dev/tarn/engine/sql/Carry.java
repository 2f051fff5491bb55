package dev.tarn.engine.sql;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Rewrites a query that treats each row of a stream on its own, so that the {@link Carried} columns
 * go through it. That is how row-wise nodes serve streams unchanged.
 */
public final class Carry {
  private static final ObjectMapper JSON = new ObjectMapper();
  static final Set<String> CLOCKS =
      Set.of(
          "now",
          "today",
          "current_date",
          "current_timestamp",
          "current_time",
          "localtime",
          "localtimestamp",
          "current_localtime",
          "current_localtimestamp",
          "get_current_timestamp",
          "get_current_time",
          "transaction_timestamp");

  private final Set<String> knownColumns = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private boolean looksUp;
  private boolean drops;

  /**
   * A rewritten query. It may still fail to bind, which is how an aggregate shows.
   *
   * @param key the output's names for its input's key; empty if that does not survive
   * @param looksUp whether a row's fate also depends on another table, or on the clock
   * @param drops whether some rows may be left out
   */
  public record Carrying(String sql, List<String> key, boolean looksUp, boolean drops) {}

  /**
   * A relation that has the carried columns.
   *
   * @param columns its own, if it is an input; else empty
   */
  public record Stream(List<String> key, List<Column> columns) {
    private Stream(List<String> key) {
      this(key, List.of());
    }
  }

  private static final class NotRowWise extends Exception {
    private static final long serialVersionUID = 1L;
  }

  private Carry() {}

  /**
   * The query with the carried columns after its own, or empty if it is not row-wise.
   *
   * @param streams each input that has those columns, by its name
   */
  public static Optional<Carrying> through(
      String query, Map<String, Stream> streams, Session session) {
    JsonNode parsed = tree(query, session);
    Map<String, Stream> scope = new HashMap<>();
    streams.forEach((name, stream) -> scope.put(Sql.fold(name), stream));
    Carry carry = new Carry();
    streams.values().forEach(stream -> carry.knownColumns.addAll(Column.names(stream.columns())));
    try {
      Optional<Stream> result = carry.query(root(parsed), scope);
      return result.map(
          stream -> new Carrying(sql(parsed, session), stream.key(), carry.looksUp, carry.drops));
    } catch (NotRowWise e) {
      return Optional.empty();
    }
  }

  /** Whether all that a query does last is to put its rows in order. */
  public static boolean onlySorts(String query, Session session) {
    JsonNode modifiers = root(tree(query, session)).path("modifiers");
    return modifiers.size() == 1 && type(modifiers.path(0)).equals("ORDER_MODIFIER");
  }

  private Optional<Stream> query(JsonNode node, Map<String, Stream> outer) throws NotRowWise {
    Map<String, Stream> scope = new HashMap<>(outer);
    for (JsonNode entry : node.path("cte_map").path("map")) {
      String name = Sql.fold(entry.path("key").asText());
      query(entry.path("value").path("query_node"), scope)
          .ifPresentOrElse(stream -> scope.put(name, stream), () -> scope.remove(name));
    }
    if (node.properties().stream()
        .noneMatch(part -> !part.getKey().equals("cte_map") && mentions(part.getValue(), scope))) {
      return Optional.empty();
    }
    require(node.path("modifiers").isEmpty());
    if (type(node).equals("SELECT_NODE")) {
      return Optional.of(select(node, scope));
    }
    require(
        node.path("setop_type").asText().startsWith("UNION") && node.path("setop_all").asBoolean());
    for (JsonNode child : node.path("children")) {
      require(query(child, scope).isPresent());
    }
    return Optional.of(new Stream(List.of()));
  }

  private Stream select(JsonNode node, Map<String, Stream> scope) throws NotRowWise {
    require(node.path("aggregate_handling").asText().equals("STANDARD_HANDLING"));
    for (String clause :
        List.of("group_expressions", "group_sets", "having", "qualify", "sample")) {
      require(node.path(clause).isEmpty());
    }
    Set<String> aliases = new HashSet<>();
    Stream from = from(node.path("from_table"), scope, aliases);
    ArrayNode items = (ArrayNode) node.path("select_list");
    List<String> key = new ArrayList<>();
    from.key().forEach(column -> passedAs(column, items).ifPresent(key::add));
    boolean unnests =
        items.findValuesAsText("function_name").stream()
            .map(Sql::fold)
            .anyMatch(References::unnests);
    drops |= unnests || !node.path("where_clause").isEmpty();
    for (JsonNode part : List.of(items, node.path("where_clause"))) {
      if (type(node.path("from_table")).equals("BASE_TABLE") && !from.columns().isEmpty()) {
        spellOutRows(part, aliases, from.columns());
      }
      expression(part, scope, aliases);
    }
    knownColumns.addAll(items.valueStream().map(item -> item.path("alias").asText()).toList());
    Carried.COLUMNS.forEach(column -> addColumn(items, column));
    return new Stream(unnests || key.size() < from.key().size() ? List.of() : key);
  }

  /** Adds to {@code aliases} the name by which the stream goes. */
  private Stream from(JsonNode table, Map<String, Stream> scope, Set<String> aliases)
      throws NotRowWise {
    require(table.path("sample").isEmpty());
    String alias = table.path("alias").asText();
    aliases.add(Sql.fold(alias.isEmpty() ? table.path("table_name").asText() : alias));
    Stream stream =
        switch (type(table)) {
          case "BASE_TABLE" -> scope.get(Sql.fold(table.path("table_name").asText()));
          case "SUBQUERY" -> query(table.path("subquery").path("node"), scope).orElse(null);
          case "JOIN" -> join(table, scope, aliases);
          case "PIVOT" -> {
            require(!table.path("unpivot_names").isEmpty());
            from(table.path("source"), scope, aliases);
            expression(table.path("pivots"), scope, aliases);
            drops = true;
            yield new Stream(List.of());
          }
          default -> null;
        };
    if (stream == null) {
      throw new NotRowWise();
    }
    return table.path("column_name_alias").isEmpty() ? stream : new Stream(List.of());
  }

  private Stream join(JsonNode join, Map<String, Stream> scope, Set<String> aliases)
      throws NotRowWise {
    boolean isLeft = mentions(join.path("left"), scope);
    JsonNode other = join.path(isLeft ? "right" : "left");
    String kind = join.path("join_type").asText();
    String pairing = join.path("ref_type").asText();
    require(!mentions(other, scope) && !pairing.equals("POSITIONAL"));
    require(
        isLeft
            ? Set.of("INNER", "LEFT", "SEMI", "ANTI").contains(kind)
            : Set.of("INNER", "RIGHT").contains(kind) && !pairing.equals("ASOF"));
    Stream stream = from(join.path(isLeft ? "left" : "right"), scope, aliases);
    expression(join.path("condition"), scope, aliases);
    looksUp |= readsTables(other);
    drops = true;
    return kind.equals("SEMI") || kind.equals("ANTI") ? stream : new Stream(List.of());
  }

  /** Has an input's name, where it stands for the whole row, give only the row's own columns. */
  private static void spellOutRows(JsonNode node, Set<String> aliases, List<Column> columns) {
    Optional<String> name = bareName(node).filter(aliases::contains);
    if (name.isPresent()
        && Column.names(columns).stream().map(Sql::fold).noneMatch(name.get()::equals)) {
      ObjectNode call = (ObjectNode) node;
      call.put("class", "FUNCTION").put("type", "FUNCTION").put("function_name", "struct_pack");
      call.putObject("order_bys").put("type", "ORDER_MODIFIER").putArray("orders");
      ArrayNode fields = call.putArray("children");
      columns.forEach(column -> addColumn(fields, column));
      call.remove("column_names");
    } else if (!Set.of("SUBQUERY", "LAMBDA").contains(node.path("class").asText())) {
      node.forEach(child -> spellOutRows(child, aliases, columns));
    }
  }

  private static Optional<String> bareName(JsonNode node) {
    JsonNode names = node.path("column_names");
    return names.size() == 1 ? Optional.of(Sql.fold(names.path(0).asText())) : Optional.empty();
  }

  private static void addColumn(ArrayNode items, Column column) {
    items
        .addObject()
        .put("class", "COLUMN_REF")
        .put("type", "COLUMN_REF")
        .putArray("column_names")
        .add(column.name());
  }

  /** Hides the carried columns from an expression that takes all columns. */
  private void expression(JsonNode node, Map<String, Stream> scope, Set<String> aliases)
      throws NotRowWise {
    switch (node.path("class").asText()) {
      case "WINDOW" -> throw new NotRowWise();
      case "SUBQUERY" -> {
        require(!mentions(node, scope));
        looksUp |= readsTables(node);
        return;
      }
      case "COLUMN_REF" -> {
        // A table's name stands for its whole row, unless a column has that name too.
        Optional<String> name = bareName(node);
        require(name.filter(aliases::contains).stream().allMatch(knownColumns::contains));
        looksUp |= name.filter(CLOCKS::contains).isPresent();
      }
      case "LAMBDA" ->
          node.path("lhs")
              .findValues("column_names")
              .forEach(names -> knownColumns.add(names.path(0).asText()));
      case "FUNCTION" -> looksUp |= CLOCKS.contains(Sql.fold(node.path("function_name").asText()));
      case "STAR" -> {
        String relation = Sql.fold(node.path("relation_name").asText());
        require(node.path("expr").isEmpty());
        if (relation.isEmpty() || aliases.contains(relation)) {
          Carried.COLUMNS.forEach(
              column -> node.<ArrayNode>withArray("exclude_list").add(column.name()));
        }
      }
      default -> {}
    }
    for (JsonNode child : node) {
      expression(child, scope, aliases);
    }
  }

  /** The name under which a select list passes a column on as it is. */
  private static Optional<String> passedAs(String column, ArrayNode items) {
    Predicate<JsonNode> isIt = name -> Sql.fold(name.asText()).equals(Sql.fold(column));
    for (JsonNode item : items) {
      JsonNode names = item.path("column_names");
      Optional<String> name = Optional.empty();
      if (names.size() == 1 && isIt.test(names.path(0))) {
        String alias = item.path("alias").asText();
        name = Optional.of(alias.isEmpty() ? column : alias);
      } else if (type(item).equals("STAR")
          && !item.path("columns").asBoolean()
          && item.path("qualified_exclude_list").isEmpty()
          && item.path("exclude_list").valueStream().noneMatch(isIt)
          && item.path("replace_list")
              .valueStream()
              .noneMatch(entry -> isIt.test(entry.path("key")))) {
        name =
            item.path("rename_list")
                .valueStream()
                .filter(entry -> isIt.test(entry.path("key").path("column")))
                .map(entry -> entry.path("value").asText())
                .findFirst()
                .or(() -> Optional.of(column));
      }
      if (name.isPresent()) {
        return name.filter(
            found ->
                items
                    .valueStream()
                    .noneMatch(
                        other ->
                            !other.equals(item)
                                && found.equalsIgnoreCase(other.path("alias").asText())));
      }
    }
    return Optional.empty();
  }

  private static boolean mentions(JsonNode node, Map<String, Stream> scope) {
    return node.findValuesAsText("table_name").stream().map(Sql::fold).anyMatch(scope::containsKey);
  }

  private static boolean readsTables(JsonNode node) {
    return node.findValue("table_name") != null;
  }

  private static void require(boolean isRowWise) throws NotRowWise {
    if (!isRowWise) {
      throw new NotRowWise();
    }
  }

  private static String type(JsonNode node) {
    return node.path("type").asText();
  }

  /** Prints a whole tree. */
  static String sql(JsonNode parsed, Session session) {
    return session
        .list(
            "SELECT json_deserialize_sql(" + Sql.text(parsed.toString()) + ")",
            row -> row.getString(1))
        .getFirst();
  }

  static JsonNode root(JsonNode parsed) {
    return parsed.path("statements").path(0).path("node");
  }

  /** Whole, unlike a {@link SyntaxTree}, so that DuckDB can print it again. */
  static JsonNode tree(String query, Session session) {
    String json =
        session
            .list(
                "SELECT CAST(json_serialize_sql(" + Sql.text(query) + ") AS VARCHAR)",
                row -> row.getString(1))
            .getFirst();
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException e) {
      throw new SqlMistake(
          "The SQL is nested too deeply. Split it into several steps.", Optional.empty());
    }
  }
}
