package dev.tarn.engine.stream.window;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.sql.Expression;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How a window's columns are computed: from {@link Totals} if all its aggregates can be combined,
 * and else from its rows, which are then kept.
 *
 * @param columns the output's
 * @param shared those that are the same for all a pane's rows, and so may be named outside
 *     aggregates
 * @param results select items for the aggregates' results, from a pane's totals
 * @param items the computed columns, over {@code shared} and either the results or the kept rows
 * @param kept the input's columns that are kept; empty if no rows are
 */
record Measures(
    List<Column> columns,
    Keys keys,
    List<Column> shared,
    Totals totals,
    List<String> results,
    List<String> items,
    Optional<List<Column>> kept) {
  /** The columns by which kept rows are in the order of their arrival. */
  static final List<String> ARRIVAL = List.of("tarn:arrival", "tarn:row");

  static Measures plan(
      WindowSettings settings,
      Input input,
      Function<String, List<Column>> describe,
      Session session) {
    Keys keys =
        new Keys(
            settings.by().stream()
                .map(name -> Column.find(input.columns(), name).orElseThrow())
                .toList());
    List<Column> columns = new ArrayList<>();
    settings.bounds().forEach(name -> columns.add(new Column(name, DataType.Simple.TIMESTAMPTZ)));
    List<Column> bounds =
        columns.stream()
            .filter(bound -> Column.find(input.columns(), bound.name()).isEmpty())
            .toList();
    List<Column> shared = Stream.concat(keys.by().stream(), bounds.stream()).toList();
    columns.addAll(keys.by());
    if (!settings.compute().isEmpty()) {
      columns.addAll(
          describe.apply(
              "SELECT %1$s FROM (FROM %2$s%3$s) AS %2$s GROUP BY %4$s"
                  .formatted(
                      String.join(", ", named(settings.compute(), Fragment::sql)),
                      input.sql(),
                      bounds.isEmpty() ? "" : ", (" + Sql.noRows(bounds) + ")",
                      shared.isEmpty() ? "()" : Sql.names(Column.names(shared)))));
    }
    Map<String, Expression> compute = new LinkedHashMap<>();
    settings.compute().forEach((name, sql) -> compute.put(name, parse(name, sql, input, session)));

    Totals totals = new Totals(input.edge().withdraws());
    List<String> results = new ArrayList<>();
    List<Column> readable = new ArrayList<>(shared);
    readable.add(new Column(Totals.ROWS, DataType.Simple.BIGINT));
    Function<Expression.Call, Optional<String>> combine =
        call ->
            totals
                .add(call, sql -> typeOf(sql, input, session))
                .map(
                    sql -> {
                      Column result =
                          new Column(
                              "tarn:result " + results.size(),
                              typeOf(call.whole().sql(), input, session));
                      readable.add(result);
                      results.add(
                          "CAST(%s AS %s) AS %s"
                              .formatted(sql, result.type().sql(), Sql.name(result.name())));
                      return Sql.name(result.name());
                    });
    try {
      List<String> items = named(compute, each -> each.replacing(combine).sql());
      // An aggregate that was left in does not bind beside the star.
      session.describe(
          "SELECT *, %s FROM (%s) AS %s"
              .formatted(String.join(", ", items), Sql.noRows(readable), input.sql()));
      return new Measures(columns, keys, shared, totals, results, items, Optional.empty());
    } catch (QueryException notCombined) {
      return new Measures(
          columns,
          keys,
          shared,
          new Totals(false),
          List.of(),
          named(compute, each -> each.whollyInOrderOf(Sql.names(ARRIVAL)).sql()),
          Optional.of(toKeep(compute.values(), input, keys)));
    }
  }

  private static Expression parse(String name, Fragment sql, Input input, Session session) {
    Expression expression = Expression.parse(sql.sql(), session);
    if (!expression.isSelfContained(List.of(input))) {
      throw new WindowMistake(
          "compute",
          name
              + " must follow from named columns of the window's rows alone, so that a pane is the"
              + " same whenever it is computed. Use OVER, *, unnest, COLLATE, a subquery, the clock"
              + " or a random value in a node before or after this one.");
    }
    return expression;
  }

  private static DataType typeOf(String sql, Input input, Session session) {
    return session
        .describe(
            "SELECT %s FROM (%s) AS %s".formatted(sql, Sql.noRows(input.columns()), input.sql()))
        .getFirst()
        .type();
  }

  private static <T> List<String> named(Map<String, T> values, Function<T, String> sql) {
    return values.entrySet().stream()
        .map(entry -> sql.apply(entry.getValue()) + " AS " + Sql.name(entry.getKey()))
        .toList();
  }

  /** A withdrawal is told from other rows by all its columns. */
  private static List<Column> toKeep(Collection<Expression> compute, Input input, Keys keys) {
    List<Column> read = compute.stream().flatMap(each -> each.columns(input).stream()).toList();
    return input.columns().stream()
        .filter(column -> !keys.by().contains(column))
        .filter(column -> input.edge().withdraws() || read.contains(column))
        .toList();
  }
}
