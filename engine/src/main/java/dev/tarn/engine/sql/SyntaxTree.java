package dev.tarn.engine.sql;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tarn.engine.compute.ByteOffsets;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.SettingType.Syntax;
import dev.tarn.engine.problem.Span;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** DuckDB's own syntax tree of a query, or of an expression set inside a small query. */
final class SyntaxTree {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final String text;
  private final int prefix;
  private final ByteOffsets offsets;
  private final JsonNode root;

  /** Throws unless {@code text} is exactly one thing of that syntax. */
  SyntaxTree(String text, Syntax syntax, Session session) {
    String before =
        switch (syntax) {
          case QUERY -> "";
          case ORDERING -> "SELECT 1 ORDER BY ";
          case CONDITION, EXPRESSION, AGGREGATE -> "SELECT 1 WHERE ";
        };
    this.text = text;
    prefix = before.length();
    offsets = new ByteOffsets(before + text);
    JsonNode parsed = parse(before + text, session);
    if (syntax == Syntax.AGGREGATE
        && parsed.path("error_message").asText().contains("IGNORE NULLS")) {
      // That parses only in a window, which the node may go on to add.
      parsed = parse(before + text + "\nOVER ()", session);
    }
    if (parsed.path("error").asBoolean()) {
      throw mistake(parsed);
    }
    JsonNode statements = parsed.path("statements");
    root = statements.path(0).path("node");
    if (statements.size() != 1 || !isExactly(syntax, root)) {
      throw new SqlMistake(
          syntax == Syntax.QUERY
              ? "Write exactly one query."
              : "Write one expression, with no other clause after it.",
          Optional.empty());
    }
  }

  JsonNode root() {
    return root;
  }

  /** Where a node of the tree stands in the text, if DuckDB says. */
  Optional<Span> span(JsonNode node) {
    return node.has("query_location")
        ? Optional.of(
            inText(
                offsets.span(
                    node.path("query_location").asInt(),
                    node.path("query_location_length").asInt())))
        : Optional.empty();
  }

  static List<String> strings(JsonNode array) {
    return array.valueStream().map(JsonNode::asText).toList();
  }

  private static JsonNode parse(String sql, Session session) {
    String json =
        session
            .list(
                "SELECT CAST(json_serialize_sql("
                    + Sql.text(sql)
                    + ", skip_default := true, skip_empty := true, skip_null := true) AS VARCHAR)",
                row -> row.getString(1))
            .getFirst();
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException e) {
      throw new SqlMistake(
          "The SQL is nested too deeply. Split it into several steps.", Optional.empty());
    }
  }

  private static boolean isExactly(Syntax syntax, JsonNode node) {
    Set<String> keys = new HashSet<>();
    node.fieldNames().forEachRemaining(keys::add);
    keys.removeAll(Set.of("type", "cte_map", "select_list", "from_table", "aggregate_handling"));
    boolean plain = node.path("aggregate_handling").asText().equals("STANDARD_HANDLING");
    return switch (syntax) {
      case QUERY -> true;
      case CONDITION, EXPRESSION, AGGREGATE -> plain && keys.equals(Set.of("where_clause"));
      case ORDERING ->
          keys.equals(Set.of("modifiers"))
              && node.path("modifiers").size() == 1
              && node.path("modifiers").path(0).path("orders").size() == 1;
    };
  }

  private SqlMistake mistake(JsonNode error) {
    String message = error.path("error_message").asText();
    if (message.startsWith("Only SELECT")) {
      boolean pivots =
          SqlText.words(text).stream().anyMatch(word -> Sql.fold(word.getText()).equals("pivot"));
      return new SqlMistake(
          pivots
              ? "PIVOT needs its values listed, as in ON year IN (2025, 2026), so that its columns"
                  + " are known."
              : "Only a query (SELECT ...) can be run here. To write a table, use a write-table"
                  + " node, or a statement such as INSERT INTO in `tarn sql`.",
          Optional.empty());
    }
    Optional<Span> span =
        Optional.ofNullable(error.path("location").asText(null))
            .map(offsets::span)
            .map(this::inText);
    return new SqlMistake(
        message.equals("syntax error at end of input")
            ? "The SQL ends too soon."
            : Character.toUpperCase(message.charAt(0))
                + message.substring(1)
                + (message.endsWith(".") ? "" : "."),
        span);
  }

  private Span inText(Span span) {
    return new Span(Math.max(0, span.start() - prefix), Math.max(0, span.end() - prefix));
  }
}
