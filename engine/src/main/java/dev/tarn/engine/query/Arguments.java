package dev.tarn.engine.query;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.SettingType.Syntax;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.sql.BoundSql;
import dev.tarn.engine.sql.Fragment;
import dev.tarn.engine.sql.Located;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.Statement;
import dev.tarn.engine.sql.TableReference;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** The arguments of one call, matched to its procedure's parameters. NULL is as if left out. */
final class Arguments {
  private final Map<String, Located<String>> values = new HashMap<>();

  Arguments(Statement.Call call, Procedure procedure, Step step) {
    match(call, procedure).forEach((parameter, value) -> evaluate(parameter, value, step));
    requireAll(call, procedure, parameter -> values.containsKey(parameter.name()));
  }

  /** The expression for each parameter that is given, none of which is evaluated. */
  static Map<Parameter<?>, Fragment> match(Statement.Call call, Procedure procedure) {
    List<Parameter<?>> parameters = procedure.parameters();
    List<String> names = parameters.stream().map(Parameter::name).toList();
    String usage = " Call " + procedure.usage() + ".";
    Map<Parameter<?>, Fragment> given = new LinkedHashMap<>();
    boolean anyNamed = false;
    for (Statement.Argument argument : call.arguments()) {
      Span span = argument.name().map(Located::span).orElse(argument.value().span());
      if (anyNamed && argument.name().isEmpty()) {
        throw new SqlMistake("After a named argument, name this one too." + usage, span);
      }
      anyNamed = argument.name().isPresent();
      int index =
          argument.name().map(name -> names.indexOf(Sql.fold(name.value()))).orElse(given.size());
      if (index < 0 || index >= names.size()) {
        throw new SqlMistake("There is no such parameter." + usage, span);
      }
      if (given.put(parameters.get(index), argument.value()) != null) {
        throw new SqlMistake(names.get(index) + " is given twice.", span);
      }
    }
    requireAll(call, procedure, given::containsKey);
    return given;
  }

  private static void requireAll(
      Statement.Call call, Procedure procedure, Predicate<Parameter<?>> isGiven) {
    for (Parameter<?> parameter : procedure.parameters()) {
      if (parameter.required() && !isGiven.test(parameter)) {
        throw new SqlMistake(
            parameter.name() + " is missing or NULL. Call " + procedure.usage() + ".", call.span());
      }
    }
  }

  /** The value of a required parameter. */
  <T> T get(Parameter<T> parameter) {
    return find(parameter).orElseThrow();
  }

  <T> Optional<T> find(Parameter<T> parameter) {
    return Optional.ofNullable(values.get(parameter.name()))
        .map(text -> Step.at(text.span(), () -> parameter.read().apply(text.value())));
  }

  private void evaluate(Parameter<?> parameter, Fragment argument, Step step) {
    // DuckDB has no map('key', 'value', ...), as Spark spells one, but takes the same as a row. Its
    // array(...) takes only a query.
    String sql =
        argument
            .sql()
            .replaceFirst("(?i)^map(?=\\s*\\(\\s*')", "row")
            .replaceFirst("(?is)^array\\s*\\(([-\\d\\s,]*)\\)$", "array[$1]");
    BoundSql value = step.bind(new Fragment(sql, argument.offset()), Syntax.EXPRESSION);
    String query =
        TableReference.define(
            value.tables(), TableReference::sql, "SELECT " + value.sql() + " AS v");
    List<Optional<String>> rows;
    try {
      rows =
          step.session()
              .list(
                  "SELECT " + parameter.asText() + " FROM (" + query + ")",
                  row -> Optional.ofNullable(row.getString(1)));
    } catch (QueryException e) {
      if (!e.type().equals("Conversion")) {
        throw e;
      }
      throw new SqlMistake(
          "%s cannot be %s: %s"
              .formatted(
                  parameter.name(),
                  argument.sql(),
                  e.summary().replace(" when casting from source column v", "")),
          argument.span());
    }
    if (rows.size() != 1) {
      throw new SqlMistake("An argument must be one value.", argument.span());
    }
    rows.getFirst()
        .ifPresent(text -> values.put(parameter.name(), new Located<>(text, argument.span())));
  }
}
