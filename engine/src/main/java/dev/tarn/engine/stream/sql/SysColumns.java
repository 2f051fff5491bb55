package dev.tarn.engine.stream.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.QueryTree;
import dev.tarn.engine.sql.StreamMark;
import dev.tarn.engine.sql.StreamText;
import dev.tarn.engine.stream.change.Changelog;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes a stream of a query's changes, with the columns that tell how each was emitted. */
final class SysColumns {
  private final Parts parts;
  private final StreamText text;
  private final Emission emission;

  /** The items that wait for the changelog, by their names. */
  private final Map<String, JsonNode> deferred = new HashMap<>();

  SysColumns(Parts parts, StreamText text, Emission emission) {
    this.parts = parts;
    this.text = text;
    this.emission = emission;
  }

  /** Takes from a query's list what depends on emission, and adds what that needs of the rows. */
  void defer(ObjectNode select) {
    if (QueryTree.is(select, "SELECT_NODE")) {
      ArrayNode items = select.withArray("select_list");
      for (int i = 0, count = items.size(); i < count; i++) {
        if (dependsOnEmission(items.get(i))) {
          String name = items.get(i).path("alias").asText();
          deferred.put(name, QueryTree.replace(items.get(i), node -> hoisted(node, items)));
          items.set(i, QueryTree.named(parts.trees().expression("NULL"), name));
        }
      }
    } else if (dependsOnEmission(select)) {
      throw TarnException.invalid(
          "Sys columns cannot be in one side of a UNION, EXCEPT or INTERSECT. Write SELECT STREAM"
              + " *, Sys.Undo FROM (...) around it.");
    }
  }

  private static boolean dependsOnEmission(JsonNode expression) {
    return QueryTree.all(expression)
        .anyMatch(node -> StreamMark.of(node).filter(StreamMark::isOfEmission).isPresent());
  }

  private Optional<JsonNode> hoisted(JsonNode node, ArrayNode items) {
    if (!node.has("class")
        || dependsOnEmission(node)
        || QueryTree.all(node)
            .noneMatch(it -> QueryTree.is(it, "COLUMN_REF") || parts.trees().isAggregate(it))) {
      return Optional.empty();
    }
    String name = "tarn:item " + items.size();
    items.add(QueryTree.named(node, name));
    return Optional.of(QueryTree.column(List.of(name)));
  }

  /** The changes of a table, with the columns {@code wanted}. */
  Input changes(Input table, List<Column> wanted) {
    // The changelog's names may be the query's too.
    Map<String, String> aside = new LinkedHashMap<>();
    table.columns().forEach(column -> aside.put(aside(column.name()), Sql.name(column.name())));
    Input rows = parts.project(table, aside, "true", table.edge());
    boolean hasPanes = table.edge().hasPanes();
    Input log = parts.add(new Changelog(rows.columns(), hasPanes), List.of(rows));
    Map<String, String> items = new LinkedHashMap<>();
    for (Column column : wanted) {
      JsonNode item =
          deferred.getOrDefault(column.name(), QueryTree.column(List.of(column.name())));
      items.put(
          column.name(),
          parts.trees().expressionSql(QueryTree.replace(item, node -> filled(node, hasPanes))));
    }
    String undo = Changelog.UNDO.name();
    if (text.clauses().asChanges()) {
      items.put(Column.freeName(wanted, "undo"), undo);
      items.put(Column.freeName(wanted, "ptime"), Changelog.AT.name());
      items.put(
          Column.freeName(wanted, "ver"),
          "2 * %s + CAST(%s AS BIGINT)".formatted(sql(StreamMark.EMIT_INDEX, hasPanes), undo));
    }
    boolean hidesWithdrawals =
        table.edge().withdraws()
            && !text.clauses().asChanges()
            && !text.marks().containsKey(StreamMark.UNDO);
    // Without the withdrawals, each row replaces earlier ones and must not be summed with them.
    return hidesWithdrawals
        ? parts.project(
            log, items, "NOT " + undo, new Edge(EdgeKind.ACCUMULATING_PANES, List.of(), false))
        : parts.project(log, items, "true", Edge.APPEND_ONLY);
  }

  private Optional<JsonNode> filled(JsonNode node, boolean hasPanes) {
    List<String> names = QueryTree.names(node);
    return names.isEmpty()
        ? StreamMark.of(node).map(mark -> parts.trees().expression(sql(mark, hasPanes)))
        : Optional.of(QueryTree.column(List.of(aside(names.getFirst()))));
  }

  private static String aside(String name) {
    return "tarn:own " + name;
  }

  private String sql(StreamMark mark, boolean hasPanes) {
    return switch (mark) {
      case UNDO -> Changelog.UNDO.name();
      case EMIT_TIMING ->
          hasPanes && emission.waitsForWatermark() ? Changelog.TIMING.name() : "'n/a'";
      case EMIT_INDEX -> hasPanes ? Changelog.PANE.name() : "CAST(NULL AS BIGINT)";
      default -> Changelog.AT.name();
    };
  }
}
