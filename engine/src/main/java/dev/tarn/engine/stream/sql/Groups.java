package dev.tarn.engine.stream.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.QueryTree;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.stream.view.Grouping;
import dev.tarn.engine.stream.window.WindowMistake;
import dev.tarn.engine.stream.window.WindowOperator;
import dev.tarn.engine.stream.window.WindowSettings;
import dev.tarn.engine.stream.window.Windowing;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Splits a query with aggregates in three: the rows and their keys, a window or an incremental
 * aggregate, and what is computed from the groups.
 */
record Groups(StreamQuery query, Parts parts, Emission emission) {
  /** A key or an aggregate, and what stands for it once the rows are grouped. */
  private record Stand(JsonNode expression, JsonNode result) {}

  /**
   * Adds the first two, and gives the third as a query.
   *
   * @param select whose keys are {@link GroupKeys#spell spelt out}
   * @param rows its FROM clause, whose columns it names as they are
   */
  Optional<ObjectNode> split(ObjectNode select, Input rows, boolean isOutermost) {
    QueryTree trees = parts.trees();
    List<JsonNode> keys = select.path("group_expressions").valueStream().toList();
    List<JsonNode> windows = keys.stream().filter(WindowCall::is).toList();
    Optional<WindowCall> window =
        windows.stream()
            .findFirst()
            .map(it -> WindowCall.of(it, query.text(), trees, parts.session()));
    if (windows.size() > 1 || window.filter(it -> it.windowing().isEmpty()).isPresent()) {
      return Optional.empty();
    }
    List<Stand> stands = new ArrayList<>();
    List<String> by = new ArrayList<>();
    ObjectNode before = trees.query("SELECT * FROM " + rows.sql());
    before.set("where_clause", select.path("where_clause"));
    for (JsonNode key : keys) {
      List<String> names = QueryTree.names(key);
      if (WindowCall.is(key)) {
        stands.add(
            new Stand(
                key, trees.expression(WindowCall.value(WindowSettings.START, WindowSettings.END))));
      } else if (stands.stream().noneMatch(stand -> QueryTree.alike(stand.expression(), key))) {
        boolean isPlain =
            names.size() == 1
                && Column.find(rows.columns(), names.getFirst()).isPresent()
                && !Set.of(WindowSettings.START, WindowSettings.END)
                    .contains(Sql.fold(names.getFirst()));
        by.add(isPlain ? names.getFirst() : "tarn:key " + by.size());
        if (!isPlain) {
          before.withArray("select_list").add(QueryTree.named(key, by.getLast()));
        }
        stands.add(new Stand(key, QueryTree.column(List.of(by.getLast()))));
      }
    }
    Map<String, String> compute = new LinkedHashMap<>();
    ObjectNode rest = GroupKeys.set(select.deepCopy(), List.of());
    rest.set("where_clause", rest.path("having"));
    rest.putNull("having");
    ObjectNode after = (ObjectNode) QueryTree.replace(rest, node -> stand(node, stands, compute));
    if (compute.isEmpty()) {
      compute.put("tarn:value", "count(*)");
    }
    boolean isAsItIs =
        before.path("select_list").size() == 1 && before.path("where_clause").isNull();
    Input input = isAsItIs ? rows : parts.whole(before);
    Optional<Operator> operator =
        window.isPresent() || (isOutermost && emission.needsPanes())
            ? Optional.of(window(window, input, by, compute))
            : new Grouping(input, by, compute).operator(parts.session());
    return operator.map(
        it -> after.set("from_table", trees.table(parts.add(it, List.of(input)).sql())));
  }

  private Optional<JsonNode> stand(JsonNode node, List<Stand> stands, Map<String, String> compute) {
    Optional<JsonNode> known =
        stands.stream()
            .filter(stand -> QueryTree.alike(stand.expression(), node))
            .map(Stand::result)
            .findFirst();
    if (known.isPresent() || !parts.trees().isAggregate(node)) {
      return known;
    }
    String name = "tarn:value " + compute.size();
    compute.put(name, parts.trees().expressionSql(parts.expanded(node)));
    stands.add(new Stand(node, QueryTree.column(List.of(name))));
    return Optional.of(stands.getLast().result());
  }

  private Operator window(
      Optional<WindowCall> call, Input input, List<String> by, Map<String, String> compute) {
    Map<String, Fragment> measures = new LinkedHashMap<>();
    compute.forEach((name, sql) -> measures.put(name, new Fragment(sql, false)));
    WindowSettings settings =
        new WindowSettings(
            call.flatMap(WindowCall::windowing).orElse(new Windowing.Global()),
            by,
            measures,
            call.map(WindowCall::time),
            emission.firing(call.isPresent()));
    try {
      Operator window =
          WindowOperator.plan(settings, input, parts::describe, parts.session(), query.zone());
      return emission.ignoresWatermark() && Parts.isStream(input)
          ? new Unwatermarked(window)
          : window;
    } catch (WindowMistake e) {
      String message =
          e.setting().equals("compute")
              ? "A window's aggregates must follow from its rows' columns alone. Compute the clock,"
                  + " random values and collations in a subquery."
              : e.getMessage();
      throw call.<TarnException>map(it -> new SqlMistake(message, it.span()))
          .orElse(TarnException.invalid(message));
    }
  }
}
