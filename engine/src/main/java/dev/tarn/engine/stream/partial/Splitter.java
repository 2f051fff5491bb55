package dev.tarn.engine.stream.partial;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.sql.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** The list of aggregates that can be combined, and the partial results that each needs. */
final class Splitter {
  private static final String ARRIVAL = Sql.name(Partials.ARRIVAL.name());
  private static final Set<String> REVERSIBLE = Set.of("count_star", "count", "sum", "avg", "mean");

  private final Input input;
  private final boolean withdraws;
  private final Session session;
  private final List<Column> columns = new ArrayList<>();
  private final List<String> ofRows = new ArrayList<>();
  private final List<String> merged = new ArrayList<>();
  private final List<String> aggregates = new ArrayList<>();
  private boolean needsArrival;

  Splitter(Input input, boolean withdraws, Session session) {
    this.input = input;
    this.withdraws = withdraws;
    this.session = session;
  }

  Partials partials(List<String> finished) {
    return new Partials(columns, ofRows, merged, finished, needsArrival);
  }

  /** SQL for a call's value from partial results, if it is an aggregate of the list. */
  Optional<String> split(Expression.Call call) {
    String name = call.name();
    if (call.arguments().size() > 1 || (withdraws && !REVERSIBLE.contains(name))) {
      return Optional.empty();
    }
    return switch (name) {
      case "count_star", "count" -> Optional.of(count(call));
      case "sum" -> total(call).map(total -> unlessNone(call, total));
      case "avg", "mean" -> average(call);
      case "count_if", "countif" -> Optional.of(combined(call.whole().sql(), "sum"));
      case "min", "max", "bool_and", "bool_or", "bit_and", "bit_or", "bit_xor" ->
          Optional.of(combined(call.whole().sql(), name));
      case "first", "arbitrary" -> Optional.of(pick(call, "min", List.of()));
      case "last" -> Optional.of(pick(call, "max", List.of()));
      case "any_value" ->
          Optional.of(pick(call, "min", List.of("(" + argument(call) + ") IS NOT NULL")));
      default -> Optional.empty();
    };
  }

  private String count(Expression.Call call) {
    return "coalesce(" + added("count(" + argument(call) + ")", call) + ", 0)";
  }

  /** A float that was added cannot be taken away again exactly. */
  private Optional<String> total(Expression.Call call) {
    String sum = "sum(" + argument(call) + ")";
    DataType type = type(sum);
    boolean isExact = type.isInteger() || type instanceof DataType.Decimal;
    return isExact || (type == DataType.Simple.DOUBLE && !withdraws)
        ? Optional.of(added(sum, call))
        : Optional.empty();
  }

  private String unlessNone(Expression.Call call, String value) {
    return withdraws ? "CASE WHEN %s > 0 THEN %s END".formatted(count(call), value) : value;
  }

  private Optional<String> average(Expression.Call call) {
    DataType type = type(argument(call));
    if (!type.isNumber()) {
      return Optional.empty();
    }
    // Whole numbers are divided, as DuckDB does it, so that the result is rounded only once.
    String form =
        type instanceof DataType.Decimal(int _, int scale)
            ? "round(CAST(%%s AS DOUBLE) * 1e%1$d) / (%%s * 1e%1$d)".formatted(scale)
            : "CAST(%s AS DOUBLE) / %s";
    return total(call).map(total -> unlessNone(call, form.formatted(total, count(call))));
  }

  private String pick(Expression.Call call, String end, List<String> conditions) {
    needsArrival = true;
    String filter = filter(call, conditions);
    String arrival = combined(end + "(" + ARRIVAL + ")" + filter, end);
    return partial(
        "arg_%s_null(%s, %s)%s".formatted(end, argument(call), ARRIVAL, filter),
        value -> "arg_%s_null(%s, %s)".formatted(end, value, arrival));
  }

  private String added(String aggregate, Expression.Call call) {
    if (!withdraws) {
      return combined(aggregate + filter(call, List.of()), "sum");
    }
    return combined(
        "coalesce(%1$s%2$s, 0) - coalesce(%1$s%3$s, 0)"
            .formatted(
                aggregate,
                filter(call, List.of(Carried.SIGN + " > 0")),
                filter(call, List.of(Carried.SIGN + " < 0"))),
        "sum");
  }

  private String combined(String aggregate, String merge) {
    return partial(aggregate, column -> merge + "(" + column + ")");
  }

  /** The quoted name of the column for an aggregate, which is added unless it is there. */
  private String partial(String aggregate, UnaryOperator<String> merge) {
    if (!aggregates.contains(aggregate)) {
      Column column = new Column("tarn:partial " + columns.size(), type(aggregate));
      String name = Sql.name(column.name());
      aggregates.add(aggregate);
      columns.add(column);
      ofRows.add(aggregate + " AS " + name);
      merged.add("CAST(%s AS %s) AS %s".formatted(merge.apply(name), column.type().sql(), name));
    }
    return Sql.name(columns.get(aggregates.indexOf(aggregate)).name());
  }

  private DataType type(String value) {
    List<Column> all = new ArrayList<>(Carried.after(input.columns()));
    all.add(Partials.ARRIVAL);
    return session
        .describe("SELECT %s FROM (%s) AS %s".formatted(value, Sql.noRows(all), input.sql()))
        .getFirst()
        .type();
  }

  private static String argument(Expression.Call call) {
    return call.arguments().isEmpty() ? "*" : call.arguments().getFirst().sql();
  }

  private static String filter(Expression.Call call, List<String> more) {
    List<String> all =
        Stream.concat(call.filter().map(own -> "(" + own.sql() + ")").stream(), more.stream())
            .toList();
    return all.isEmpty() ? "" : " FILTER (WHERE " + String.join(" AND ", all) + ")";
  }
}
