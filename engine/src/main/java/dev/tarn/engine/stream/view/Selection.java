package dev.tarn.engine.stream.view;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.sql.Expression;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What planning a view needs to know of named expressions over its inputs. */
final class Selection {
  private Selection() {}

  static Map<String, Expression> parse(Map<String, String> named, Session session) {
    Map<String, Expression> parsed = new LinkedHashMap<>();
    named.forEach((name, sql) -> parsed.put(name, Expression.parse(sql, session)));
    return parsed;
  }

  /** An item of a select list for each. */
  static List<String> items(Map<String, String> named) {
    return named.entrySet().stream()
        .map(entry -> entry.getValue() + " AS " + Sql.name(entry.getKey()))
        .toList();
  }

  /** The columns of an input that any of the expressions may name, and those of {@code also}. */
  static List<Column> needed(
      Input input, List<Input> inputs, Collection<Expression> expressions, List<String> also) {
    List<Column> named =
        expressions.stream().flatMap(each -> each.columns(input, inputs).stream()).toList();
    return input.columns().stream()
        .filter(column -> named.contains(column) || also.contains(column.name()))
        .toList();
  }

  /** The columns of a query over inputs that go by their names. */
  static List<Column> describe(String query, List<Input> inputs, Session session) {
    return session.describe(
        inputs.stream()
            .map(input -> input.sql() + " AS (" + Sql.noRows(input.columns()) + ")")
            .collect(joining(", ", "WITH ", " SELECT * FROM (" + query + ")")));
  }
}
