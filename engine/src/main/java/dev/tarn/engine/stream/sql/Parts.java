package dev.tarn.engine.stream.sql;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.sql.Carry;
import dev.tarn.engine.sql.QueryTree;
import dev.tarn.engine.sql.TableReference;
import dev.tarn.engine.stream.view.Confluence;
import dev.tarn.engine.stream.view.Recompute;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;

/** The relations that a query's parts can read, and the parts planned so far. */
final class Parts {
  private final StreamQuery query;
  private final QueryTree trees;
  private final Map<String, Input> relations = new LinkedHashMap<>();
  private final List<Composite.Part> parts = new ArrayList<>();

  Parts(StreamQuery query, QueryTree trees) {
    this.query = query;
    this.trees = trees;
    query.inputs().forEach(input -> relations.put(Sql.fold(input.name()), input));
  }

  QueryTree trees() {
    return trees;
  }

  Session session() {
    return query.session();
  }

  /** Whether any of the node's inputs is a stream. */
  boolean streams() {
    return query.inputs().stream().anyMatch(Parts::isStream);
  }

  List<Composite.Part> all() {
    return parts;
  }

  /** Plans something, and takes back its parts if it comes to nothing or does not bind. */
  <T> Optional<T> attempt(Supplier<Optional<T>> planning) {
    int before = parts.size();
    Optional<T> planned;
    try {
      planned = planning.get();
    } catch (QueryException otherShape) {
      planned = Optional.empty();
    }
    while (planned.isEmpty() && parts.size() > before) {
      relations.remove(parts.removeLast().name());
    }
    return planned;
  }

  Input add(Operator operator, List<Input> reads) {
    String name = "tarn:part " + parts.size();
    parts.add(new Composite.Part(name, operator, reads.stream().map(Input::name).toList()));
    Output output = requireNonNull(operator.outputs().get(NodeType.MAIN));
    Edge edge = reads.stream().anyMatch(Parts::isStream) ? output.edge() : Edge.BOUNDED;
    Input relation = new Input(name, output.columns(), edge, Optional.empty());
    relations.put(name, relation);
    return relation;
  }

  /** The input or part that a FROM clause's table names. */
  Optional<Input> relation(JsonNode table) {
    return QueryTree.is(table, "BASE_TABLE")
        ? Optional.ofNullable(relations.get(Sql.fold(table.path("table_name").asText())))
        : Optional.empty();
  }

  /** Gives a FROM clause's table the names of another that it replaces. */
  static ObjectNode inPlaceOf(JsonNode replaced, ObjectNode table) {
    String alias = replaced.path("alias").asText();
    table.put("alias", alias.isEmpty() ? replaced.path("table_name").asText() : alias);
    for (String kept : List.of("column_name_alias", "sample")) {
      if (replaced.has(kept)) {
        table.set(kept, replaced.get(kept));
      }
    }
    return table;
  }

  List<Input> read(JsonNode node) {
    return QueryTree.all(node).flatMap(each -> relation(each).stream()).distinct().toList();
  }

  boolean readsStreams(JsonNode node) {
    return read(node).stream().anyMatch(Parts::isStream);
  }

  static boolean isStream(Input relation) {
    return relation.edge().isStream();
  }

  List<Column> describe(JsonNode node) {
    return describe(trees.querySql(node));
  }

  List<Column> describe(String sql) {
    return describe(sql, List.of());
  }

  private List<Column> describe(String sql, List<Input> flowing) {
    StringJoiner defined =
        new StringJoiner(", ", "WITH ", " SELECT * FROM (" + sql + ")").setEmptyValue(sql);
    for (Input input : relations.values()) {
      List<Column> own = input.columns();
      defined.add(
          input.sql()
              + " AS ("
              + Sql.noRows(flowing.contains(input) ? Carried.after(own) : own)
              + ")");
    }
    return session()
        .describe(
            TableReference.define(
                query.bound().tables(),
                table -> Sql.noRows(table.scan().columns()),
                defined.toString()));
  }

  /** A part for a query that needs no state; empty if it needs some. */
  Optional<Input> stateless(JsonNode node) {
    List<Input> read = read(node);
    List<Input> streams = read.stream().filter(Parts::isStream).toList();
    if (streams.isEmpty()) {
      String sql = sql(node);
      return Optional.of(
          add(new Stateless(sql, read, new Output(describe(sql), Edge.BOUNDED), true), read));
    }
    if (QueryTree.all(node).anyMatch(each -> !each.path("group_expressions").isEmpty())
        || (streams.size() > 1 && streams.size() < read.size())) {
      return Optional.empty();
    }
    String sql = sql(node);
    Map<String, Carry.Stream> keys = new HashMap<>();
    streams.forEach(
        stream -> keys.put(stream.name(), new Carry.Stream(stream.edge().key(), stream.columns())));
    return attempt(
        () ->
            Carry.through(sql, keys, session())
                .flatMap(carried -> rowWise(carried, describe(sql), read, streams)));
  }

  private Optional<Input> rowWise(
      Carry.Carrying carried, List<Column> own, List<Input> read, List<Input> streams) {
    boolean withdraws = streams.stream().anyMatch(stream -> stream.edge().withdraws());
    boolean isSteady = !carried.looksUp() && !query.bound().isRandom();
    // A row's withdrawal must come to what its addition did.
    if ((withdraws && !isSteady) || !describe(carried.sql(), streams).equals(Carried.after(own))) {
      return Optional.empty();
    }
    Set<EdgeKind> kinds = streams.stream().map(Input::kind).collect(toSet());
    EdgeKind mixed = withdraws ? EdgeKind.CHANGING : EdgeKind.DISCARDING_PANES;
    Output output =
        new Output(
            own,
            new Edge(
                kinds.size() == 1 ? streams.getFirst().kind() : mixed,
                carried.key(),
                streams.stream().allMatch(stream -> stream.edge().hasPanes())));
    return Optional.of(
        add(
            streams.size() == 1
                ? new Stateless(carried.sql(), read, output, isSteady)
                : new Confluence(carried.sql(), read, output),
            read));
  }

  /** A part for any query, which is computed anew whenever a stream changes unless row-wise. */
  Input whole(JsonNode node) {
    return stateless(node)
        .orElseGet(
            () -> {
              String sql = sql(node);
              List<Input> read = read(node);
              return add(new Recompute(sql, read, describe(sql)), read);
            });
  }

  /** A part for named expressions over the rows of one stream that meet a condition. */
  Input project(Input from, Map<String, String> items, String condition, Edge edge) {
    String list =
        items.entrySet().stream()
            .map(item -> item.getValue() + " AS " + Sql.name(item.getKey()))
            .collect(joining(", "));
    String rest = " FROM " + from.sql() + " WHERE " + condition;
    Output output = new Output(describe("SELECT " + list + rest), edge);
    String sql = "SELECT " + list + (isStream(from) ? ", " + Carried.ALL : "") + rest;
    return add(new Stateless(sql, List.of(from), output, true), List.of(from));
  }

  /** A query's SQL, with its windows computed for each row. */
  String sql(JsonNode node) {
    return trees.querySql(expanded(node));
  }

  JsonNode expanded(JsonNode node) {
    return WindowCall.expanded(node, query.text(), trees, session());
  }
}
