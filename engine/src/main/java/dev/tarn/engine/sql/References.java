package dev.tarn.engine.sql;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.engine.data.Sql;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * All that a syntax tree refers to. Building it refuses whatever is not a plain query, and, unless
 * files are allowed, whatever could reach a file or a setting.
 */
final class References {

  private static final Set<String> QUERY_NODES =
      Set.of("SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE");
  private static final Set<String> TABLE_FUNCTIONS =
      Set.of(
          "range", "generate_series", "unnest", "repeat", "repeat_row", "json_each", "json_tree");
  private static final Set<String> FORBIDDEN_FUNCTIONS =
      Set.of(
          "current_setting",
          "getvariable",
          "getenv",
          "current_query",
          "write_log",
          "nextval",
          "setval",
          "currval",
          "json_serialize_plan",
          "get_block_size",
          "pg_get_viewdef",
          "pg_get_constraintdef");

  /** Tables with a qualified name, which are the lake's. */
  final List<JsonNode> lakeTables = new ArrayList<>();

  /** Calls of a {@link HistoryFunction}, whose arguments are bound apart from the query. */
  final List<JsonNode> changes = new ArrayList<>();

  /** Tables with a plain name that the query does not define. */
  final List<JsonNode> relations = new ArrayList<>();

  /** The first arguments of the functions that read files. */
  final List<JsonNode> paths = new ArrayList<>();

  final List<JsonNode> parameters = new ArrayList<>();
  final List<JsonNode> columns = new ArrayList<>();
  final List<JsonNode> selects = new ArrayList<>();
  boolean recurses;
  boolean hasWindow;
  boolean unnests;
  boolean isRandom;

  private final SyntaxTree tree;
  private final boolean filesAllowed;

  References(SyntaxTree tree, boolean filesAllowed) {
    this.tree = tree;
    this.filesAllowed = filesAllowed;
    visit(tree.root(), Set.of());
  }

  /**
   * Whether a node may call this function. Those that start with {@code tarn_} are the engine's.
   */
  static boolean isAllowed(String function) {
    return !function.startsWith("tarn_") && !FORBIDDEN_FUNCTIONS.contains(function);
  }

  /** Whether a function can make several rows of one. */
  static boolean unnests(String function) {
    return Set.of("unnest", "unlist", "generate_subscripts", "regexp_split_to_table")
        .contains(function);
  }

  /** Whether a function gives another value at each call. */
  static boolean draws(String function) {
    return Set.of("random", "uuid", "uuidv4", "uuidv7", "gen_random_uuid").contains(function);
  }

  void requireNone() {
    if (!lakeTables.isEmpty() || !changes.isEmpty() || !relations.isEmpty()) {
      throw new SqlMistake("No table can be read here.", Optional.empty());
    }
  }

  static List<String> path(JsonNode table) {
    return SyntaxTree.strings(table.path("qualified_name").path("path"));
  }

  /** {@code defined} holds the common table expressions in scope, folded. */
  private void visit(JsonNode node, Set<String> defined) {
    String type = node.path("type").asText();
    if (node.has("class")) {
      expression(node);
    } else if (node.has("cte_map")) {
      query(node, type, defined);
      return;
    } else if (type.equals("TABLE_FUNCTION") && HistoryFunction.of(node).isPresent()) {
      changes.add(node);
      return;
    } else {
      table(node, type, defined);
    }
    node.forEach(child -> visit(child, defined));
  }

  private void query(JsonNode node, String type, Set<String> outer) {
    if (!QUERY_NODES.contains(type)) {
      throw new SqlMistake(
          "A query can only read. To write, use a write-table or write-file node.",
          Optional.empty());
    }
    Set<String> defined = new HashSet<>(outer);
    for (JsonNode entry : node.path("cte_map").path("map")) {
      visit(entry.path("value"), defined);
      defined.add(Sql.fold(entry.path("key").asText()));
    }
    boolean recursive = type.equals("RECURSIVE_CTE_NODE");
    recurses |= recursive;
    selects.add(node);
    for (Map.Entry<String, JsonNode> part : node.properties()) {
      if (recursive && part.getKey().equals("right")) {
        Set<String> withItself = new HashSet<>(defined);
        withItself.add(Sql.fold(node.path("cte_name").asText()));
        visit(part.getValue(), withItself);
      } else if (!part.getKey().equals("cte_map")) {
        visit(part.getValue(), defined);
      }
    }
  }

  private void table(JsonNode node, String type, Set<String> defined) {
    switch (type) {
      case "BASE_TABLE" -> {
        List<String> path = path(node);
        boolean isDefined = defined.contains(Sql.fold(path.getLast()));
        if (path.size() == 1
            ? !isDefined
            : !(isDefined && path.getFirst().equalsIgnoreCase("recurring"))) {
          (path.size() == 1 ? relations : lakeTables).add(node);
        }
        if (node.has("at_clause")) {
          throw new SqlMistake(
              "Write VERSION AS OF or TIMESTAMP AS OF in place of AT.", tree.span(node));
        }
      }
      case "TABLE_FUNCTION" -> {
        String name = Sql.fold(node.path("function").path("function_name").asText());
        if (!filesAllowed && !TABLE_FUNCTIONS.contains(name)) {
          throw new SqlMistake(
              name
                  + "() cannot be used here: a node's SQL reads only its inputs and lake tables. To"
                  + " read a file, add a read-file node.",
              tree.span(node));
        }
        if (name.matches("read_.*|parquet_.*|glob|sniff_csv")) {
          paths.add(node.path("function").path("arguments").path(0).path("expression"));
        }
      }
      case "SHOW_REF" -> {
        if (!node.has("query")) {
          throw new SqlMistake(
              "Of DuckDB's SHOW and DESCRIBE, Tarn has SHOW TABLES and DESCRIBE namespace.table.",
              tree.span(node));
        }
      }
      default -> {}
    }
  }

  private void expression(JsonNode node) {
    String function = Sql.fold(node.path("function_name").asText());
    if (!filesAllowed && !isAllowed(function)) {
      throw new SqlMistake(
          function + "() cannot be used here: it reaches beyond the rows.", tree.span(node));
    }
    unnests |= unnests(function);
    isRandom |= draws(function);
    switch (node.path("class").asText()) {
      case "PARAMETER" -> parameters.add(node);
      case "COLUMN_REF" -> columns.add(node);
      case "WINDOW" -> hasWindow = true;
      default -> {}
    }
  }
}
