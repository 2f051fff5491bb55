package dev.tarn.plugins.standard.transform;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.node.Fragment;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.Operation;
import dev.tarn.engine.node.Setting;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Pieces of SQL that several transforms build alike. */
public final class Clauses {
  private Clauses() {}

  static String select(List<String> items, String from) {
    return "SELECT " + String.join(", ", items) + "\n  FROM " + from;
  }

  static String as(Object expression, String name) {
    return expression + " AS " + Sql.name(name);
  }

  /** The SQL of each named expression, in order. */
  static Map<String, String> texts(Map<String, Fragment> expressions) {
    Map<String, String> texts = new LinkedHashMap<>();
    expressions.forEach((name, expression) -> texts.put(name, expression.sql()));
    return texts;
  }

  /**
   * What stands for a query over whole inputs: on streams, an operator that keeps its result
   * current, if there is one. That is planned only once the query is known to bind.
   */
  static Operation view(
      NodeContext node,
      String query,
      List<String> key,
      Function<Session, Optional<Operator>> incremental) {
    if (node.streams()) {
      node.describe(query);
      Optional<Operator> operator = incremental.apply(node.session());
      if (operator.isPresent()) {
        return new Operation.Operate(operator.get());
      }
    }
    return Operation.keyed(query, key);
  }

  /** An item for each named expression, with {@code suffix} after the expression. */
  static List<String> named(Map<String, Fragment> expressions, String suffix) {
    return expressions.entrySet().stream()
        .map(entry -> as(entry.getValue() + suffix, entry.getKey()))
        .toList();
  }

  /**
   * All of an input's columns, with these expressions in place of those that they are named for.
   */
  static String replacing(Map<String, ?> expressions) {
    return replacing("*", expressions);
  }

  /** The same, for the columns that {@code star} selects. */
  static String replacing(String star, Map<String, ?> expressions) {
    return expressions.isEmpty()
        ? star
        : expressions.entrySet().stream()
            .map(entry -> as(entry.getValue(), entry.getKey()))
            .collect(joining(", ", star + " REPLACE (", ")"));
  }

  /** The inside of an OVER clause. */
  static String window(List<String> partition, List<?> order) {
    return ((partition.isEmpty() ? "" : "PARTITION BY " + Sql.names(partition))
            + (order.isEmpty() ? "" : " ORDER BY " + list(order)))
        .strip();
  }

  static String list(List<?> items) {
    return items.stream().map(String::valueOf).collect(joining(", "));
  }

  /** {@code wish}, or the like with a number, that none of {@code taken} has. */
  static String freeName(String wish, Collection<String> taken) {
    Set<String> folded = taken.stream().map(Sql::fold).collect(Collectors.toSet());
    String name = wish;
    for (int number = 2; folded.contains(Sql.fold(name)); number++) {
      name = wish + "_" + number;
    }
    return name;
  }

  /** Refuses output columns of which two would have the same name, which SQL ignores case in. */
  public static void requireDistinct(
      NodeContext node, Setting<?> setting, Collection<String> first, Collection<String> second) {
    Set<String> seen = new HashSet<>();
    for (String name : Stream.concat(first.stream(), second.stream()).toList()) {
      if (!seen.add(Sql.fold(name))) {
        throw node.mistake(
            setting, "Two columns would be named " + name + ". Give one of them another name.");
      }
    }
  }

  /** The names of an input's columns but these. */
  static List<String> others(Input input, Collection<String> names) {
    Set<String> left = Set.copyOf(names);
    return Column.names(input.columns()).stream().filter(name -> !left.contains(name)).toList();
  }

  /** The input under its own name, with a column {@code position} that counts its rows. */
  static String numbered(Input input, String position) {
    return "(SELECT *, row_number() OVER () AS %s FROM %s) AS %s"
        .formatted(position, input.sql(), input.sql());
  }

  /** A quoted name for the column that {@link #numbered} adds. */
  static String position(Collection<String> taken) {
    return Sql.name(freeName("position", taken));
  }
}
