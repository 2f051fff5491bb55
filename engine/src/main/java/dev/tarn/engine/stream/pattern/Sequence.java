package dev.tarn.engine.stream.pattern;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.Expression;
import dev.tarn.engine.stream.pattern.PatternSettings.Kind;
import dev.tarn.engine.stream.pattern.PatternSettings.Term;
import dev.tarn.engine.stream.timed.RowExpressions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A pattern's steps, checked and with their repetitions written out.
 *
 * @param columns those of the input that it needs
 * @param results each output column's expression
 * @param seen the rows that the results name, each by its number in the match from 1
 */
record Sequence(
    Input input,
    List<Column> columns,
    List<Test> tests,
    Map<String, String> results,
    Map<String, Integer> seen,
    List<Column> computed) {
  private static final String PREVIOUS = "previous";

  /**
   * What one row must meet or, for {@link Kind#NOT}, what none may.
   *
   * @param own the part of the condition that looks at the row alone
   * @param seen the earlier rows that the rest names, each by its number in the match from 1
   */
  record Test(
      Kind kind, Optional<String> name, String own, String condition, Map<String, Integer> seen) {}

  /** Takes a query's columns from {@code describe}, which knows the input by its name. */
  static Sequence of(
      PatternSettings settings,
      Input input,
      Function<String, List<Column>> describe,
      Session session) {
    Reader reader = new Reader(input, describe, session);
    settings.terms().forEach(reader::read);
    return reader.finish(settings);
  }

  /** How many rows a match has. */
  int length() {
    return (int) tests.stream().filter(test -> test.kind() != Kind.NOT).count();
  }

  /** A query's rows under the input's name, each also as a struct by each of some names. */
  String scope(String rows, Collection<String> names) {
    return scope(input, columns, rows, names);
  }

  /** A query for those of a query's rows that can have a part in a match, or prevent one. */
  String relevant(String rows) {
    if (tests.stream().anyMatch(test -> test.kind() == Kind.NEXT)) {
      return rows;
    }
    return "FROM %s WHERE %s"
        .formatted(
            scope(rows, tests.stream().flatMap(test -> test.name().stream()).distinct().toList()),
            tests.stream().map(test -> "(" + test.own() + ")").distinct().collect(joining(" OR ")));
  }

  /** SQL for a struct of some columns of the relation with that quoted name. */
  static String struct(List<Column> columns, String relation) {
    return columns.stream()
        .map(column -> "%2$s := %1$s.%2$s".formatted(relation, Sql.name(column.name())))
        .collect(joining(", ", "struct_pack(", ")"));
  }

  private static String scope(
      Input input, List<Column> columns, String rows, Collection<String> names) {
    return names.stream()
        .map(name -> ", %s AS %s".formatted(struct(columns, input.sql()), Sql.name(name)))
        .collect(
            joining("", "(SELECT *", " FROM (%2$s) AS %1$s) AS %1$s".formatted(input.sql(), rows)));
  }

  private static final class Reader {
    private final Input input;
    private final Function<String, List<Column>> describe;
    private final Session session;
    private final Map<String, Integer> rows = new LinkedHashMap<>();
    private final Set<Column> needed = new HashSet<>();
    private final List<Test> tests = new ArrayList<>();
    private int taken;

    Reader(Input input, Function<String, List<Column>> describe, Session session) {
      this.input = input;
      this.describe = describe;
      this.session = session;
    }

    void read(Term term) {
      List<String> names = Stream.concat(rows.keySet().stream(), term.name().stream()).toList();
      DataType type = columns(term.condition(), names).getFirst().type();
      if (type != DataType.Simple.BOOLEAN) {
        throw TarnException.invalid(
            "A step's condition must be true or false, but %s is %s. Compare it with something."
                .formatted(term.condition().strip(), type.label()));
      }
      Expression condition = parse(term.condition(), names);
      String own =
          condition.conjuncts().stream()
              .filter(part -> seen(part).isEmpty())
              .map(part -> " AND (" + part.sql() + ")")
              .collect(joining("", "true", ""));
      for (int time = 1; time <= term.times(); time++) {
        tests.add(new Test(term.kind(), term.name(), own, term.condition(), seen(condition)));
        if (term.kind() != Kind.NOT) {
          name(PREVIOUS, ++taken);
        }
      }
      if (term.kind() != Kind.NOT && term.name().isPresent()) {
        name(term.name().get(), taken);
        for (int time = 1; term.times() > 1 && time <= term.times(); time++) {
          name(term.name().get() + "_" + time, taken - term.times() + time);
        }
      }
    }

    Sequence finish(PatternSettings settings) {
      Map<String, Integer> seen = new LinkedHashMap<>();
      List<Column> computed = new ArrayList<>();
      settings
          .compute()
          .forEach(
              (name, sql) -> {
                computed.add(new Column(name, columns(sql, rows.keySet()).getFirst().type()));
                seen.putAll(seen(parse(sql, rows.keySet())));
              });
      // A struct needs a field.
      List<Column> columns =
          input.columns().stream()
              .filter(
                  column ->
                      needed.contains(column)
                          || settings.by().contains(column.name())
                          || (needed.isEmpty() && column.equals(input.columns().getFirst())))
              .toList();
      return new Sequence(input, columns, tests, settings.compute(), seen, computed);
    }

    /** A column of that name comes first. */
    private void name(String name, int row) {
      if (Column.find(input.columns(), name).isEmpty()
          && !Sql.fold(name).equals(Sql.fold(input.name()))) {
        rows.put(Sql.fold(name), row);
      }
    }

    /** As a condition too, where DuckDB takes no aggregate. */
    private List<Column> columns(String sql, Collection<String> names) {
      try {
        return describe.apply(
            "SELECT %1$s FROM %2$s WHERE (%1$s) IS NULL"
                .formatted(sql, scope(input, input.columns(), "FROM " + input.sql(), names)));
      } catch (TarnException e) {
        throw e.getMessage().contains("cannot contain aggregates")
            ? TarnException.invalid(
                "%s is an aggregate, and a pattern's SQL names its rows one by one, as in paid_1.amount + paid_2.amount."
                    .formatted(sql.strip()))
            : e;
      }
    }

    private Expression parse(String sql, Collection<String> names) {
      List<Input> relations =
          Stream.concat(
                  Stream.of(input),
                  names.stream()
                      .map(name -> new Input(name, input.columns(), input.edge(), input.table())))
              .toList();
      Expression expression = RowExpressions.parse(sql, relations, session);
      relations.forEach(relation -> needed.addAll(expression.columns(relation)));
      return expression;
    }

    /** Each earlier row is a column, to the SQL that names it. */
    private Map<String, Integer> seen(Expression expression) {
      List<Column> named =
          rows.keySet().stream().map(name -> new Column(name, DataType.Simple.BOOLEAN)).toList();
      Map<String, Integer> seen = new LinkedHashMap<>(rows);
      seen.keySet()
          .retainAll(
              Column.names(expression.columns(new Input("", named, input.edge(), input.table()))));
      return seen;
    }
  }
}
