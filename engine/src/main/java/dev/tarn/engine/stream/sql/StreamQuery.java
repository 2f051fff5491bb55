package dev.tarn.engine.stream.sql;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.BoundSql;
import dev.tarn.engine.sql.Located;
import dev.tarn.engine.sql.QueryTree;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.StreamMark;
import dev.tarn.engine.sql.StreamText;
import dev.tarn.engine.stream.change.Changelog;
import dev.tarn.engine.stream.view.Confluence;
import dev.tarn.engine.stream.view.Netting;
import dev.tarn.engine.stream.view.Recompute;
import dev.tarn.engine.stream.window.WindowOperator;
import dev.tarn.engine.stream.window.WindowSettings;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A node's query, which may be in streaming SQL and read streams.
 *
 * @param bound the text's plain query, which is known to bind
 * @param session one that can reach no file
 */
public record StreamQuery(
    StreamText text, BoundSql bound, List<Input> inputs, Session session, ZoneId zone) {
  private static final String ARRIVAL = "tarn:arrival time";

  /** What the node stands for. A {@link SqlMistake} has its place in the text as typed. */
  public Operation plan() {
    QueryTree trees = new QueryTree(session);
    Parts parts = new Parts(this, trees);
    Emission emission = new Emission(text, session);
    ObjectNode query = withNames(trees.query(bound.sql()), trees);
    boolean streams = parts.readsStreams(query);
    long until = text.clauses().asOf().map(time -> until(time, streams)).orElse(Micros.END);
    if (streams && Selects.onlySorts(query)) {
      throw TarnException.invalid(
          "A stream's rows are never all there to be sorted. Add a LIMIT to keep the first ones, or"
              + " sort its table when you read it.");
    }
    List<Column> wanted = parts.describe(query);
    SysColumns sys = new SysColumns(parts, text, emission);
    sys.defer(query);
    Input result = new Selects(this, parts, emission).plan(withArrival(query, parts), true);
    if (streams) {
      List<WindowOperator> windows = windows(parts);
      emission.checkFollowed(windows.stream().anyMatch(StreamQuery::hasBounds), !windows.isEmpty());
    }
    boolean isPlain = !text.isStream() && until == Micros.END;
    if (isPlain
        && parts.all().stream().allMatch(StreamQuery::isPlain)
        && !text.marks().containsKey(StreamMark.ARRIVAL)) {
      // The planner fuses such a query with its neighbours, or has it recomputed.
      return Operation.transform(
          Operation.Reach.WHOLE_INPUT, text.marks().isEmpty() ? bound.sql() : parts.sql(query));
    }
    if (result.edge().withdraws()
        && !result.edge().hasPanes()
        && parts.all().getLast().operator() instanceof Stateless) {
      // Rows that differed only in columns that are left out have not changed.
      result = parts.add(new Netting(new Output(result.columns(), result.edge())), List.of(result));
    }
    if (text.isStream()) {
      result = sys.changes(result, wanted);
    } else if (!result.columns().equals(wanted)) {
      Map<String, String> items = new LinkedHashMap<>();
      wanted.forEach(column -> items.put(column.name(), Sql.name(column.name())));
      result = parts.project(result, items, "true", result.edge());
    }
    return new Operation.Operate(composite(parts, result, until));
  }

  private static boolean isPlain(Composite.Part part) {
    Operator operator = part.operator();
    return operator instanceof Stateless
        || operator instanceof Confluence
        || operator instanceof Recompute;
  }

  private static List<WindowOperator> windows(Parts parts) {
    return parts.all().stream()
        .map(Composite.Part::operator)
        .map(operator -> operator instanceof Unwatermarked(Operator window) ? window : operator)
        .filter(WindowOperator.class::isInstance)
        .map(WindowOperator.class::cast)
        .toList();
  }

  private static boolean hasBounds(WindowOperator window) {
    return Column.find(
            requireNonNull(window.outputs().get(NodeType.MAIN)).columns(), WindowSettings.END)
        .isPresent();
  }

  private Composite composite(Parts parts, Input result, long until) {
    Map<String, String> ports = new LinkedHashMap<>(Map.of(NodeType.MAIN, result.name()));
    Map<String, Output> outputs = new LinkedHashMap<>();
    outputs.put(NodeType.MAIN, new Output(result.columns(), result.edge()));
    for (Composite.Part part : parts.all()) {
      Output late = part.operator().outputs().get(WindowOperator.TOO_LATE);
      if (late != null && late.isKept() && parts.streams()) {
        String port = WindowOperator.TOO_LATE + (ports.size() == 1 ? "" : "-" + ports.size());
        ports.put(port, part.relation(WindowOperator.TOO_LATE));
        outputs.put(port, late);
      }
    }
    return new Composite(
        inputs.stream().map(Input::name).toList(), List.copyOf(parts.all()), ports, outputs, until);
  }

  private long until(Located<String> time, boolean streams) {
    if (!streams) {
      throw new SqlMistake(
          "No input is a stream. For a table as it was, write TIMESTAMP AS OF after its name.",
          time.span());
    }
    return Micros.of(
        session
            .time(time.value())
            .orElseThrow(
                () ->
                    new SqlMistake(
                        "This is not a time. Write it like '2026-03-01 08:00:00'.", time.span())));
  }

  /** Names the items that would be named after the SQL of their marks. */
  private static ObjectNode withNames(ObjectNode query, QueryTree trees) {
    for (JsonNode items : query.findValues("select_list")) {
      for (JsonNode item : items) {
        if (item.path("alias").asText().isEmpty()
            && QueryTree.all(item).anyMatch(node -> StreamMark.of(node).isPresent())) {
          JsonNode shown =
              QueryTree.replace(
                  item,
                  node ->
                      StreamMark.of(node)
                          .map(
                              mark ->
                                  QueryTree.column(
                                      List.of(mark.isWindow() ? "window" : mark.word()))));
          List<String> names = QueryTree.names(shown);
          ((ObjectNode) item)
              .put("alias", names.isEmpty() ? trees.expressionSql(shown) : names.getFirst());
        }
      }
    }
    return query;
  }

  /** Has a query that names {@code Sys.MTime} read its stream with that column. */
  private ObjectNode withArrival(ObjectNode query, Parts parts) {
    Span span = text.marks().get(StreamMark.ARRIVAL);
    if (span == null) {
      return query;
    }
    List<Input> streams = parts.read(query).stream().filter(Parts::isStream).toList();
    if (streams.size() != 1 || streams.getFirst().edge().withdraws()) {
      throw new SqlMistake(
          "Sys.MTime is when a row arrived, so the query must read one stream whose rows are never"
              + " withdrawn. Otherwise add a changelog node, and use its _at.",
          span);
    }
    Input stream = streams.getFirst();
    Map<String, String> items = new LinkedHashMap<>();
    stream.columns().forEach(column -> items.put(column.name(), Sql.name(column.name())));
    items.put(ARRIVAL, Changelog.AT.name());
    Input log = parts.add(new Changelog(stream.columns(), false), streams);
    String timed = parts.project(log, items, "true", stream.edge()).sql();
    ObjectNode result =
        (ObjectNode)
            QueryTree.replace(
                query,
                node ->
                    parts.relation(node).equals(Optional.of(stream))
                        ? Optional.of(Parts.inPlaceOf(node, parts.trees().table(timed)))
                        : StreamMark.of(node)
                            .filter(StreamMark.ARRIVAL::equals)
                            .map(_ -> QueryTree.column(List.of(ARRIVAL))));
    if (parts.attempt(() -> Optional.of(parts.describe(result))).isEmpty()) {
      throw new SqlMistake(
          "Sys.MTime is a column of the stream's own rows. Select it where they are read, or put it"
              + " in an aggregate.",
          span);
    }
    return result;
  }
}
