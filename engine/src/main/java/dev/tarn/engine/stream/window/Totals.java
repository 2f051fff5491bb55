package dev.tarn.engine.stream.window;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.sql.Expression;
import dev.tarn.engine.stream.window.Slot.Fold;
import dev.tarn.engine.stream.window.Slot.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The aggregates that are combined from partial results, as {@link Slot}s. A sum is held in limbs
 * of 32 bits, which add up without a carry.
 */
final class Totals {
  static final String ROWS = "tarn:rows";

  private static final Set<String> FUNCTIONS =
      Set.of(
          "count_star",
          "count",
          "count_if",
          "sum",
          "avg",
          "mean",
          "min",
          "max",
          "bool_and",
          "bool_or");

  private static final String WHOLE = "CAST(%1$s AS BIGINT)";
  private static final String REAL = "CAST(%1$s AS DOUBLE)";
  private static final String DIGITS = "replace(CAST(%1$s AS VARCHAR), '.', '')";
  private static final String INSTANT =
      "CASE WHEN isfinite(%%1$s) THEN epoch_us(%%1$s) WHEN %%1$s = 'infinity' THEN %1$s WHEN %%1$s = '-infinity' THEN -%1$s END"
          .formatted(Long.MAX_VALUE);

  private final List<Slot> slots = new ArrayList<>();
  private final boolean withdraws;

  /** Starts with none. Only sums of exact numbers can follow rows that are withdrawn. */
  Totals(boolean withdraws) {
    this.withdraws = withdraws;
  }

  static boolean isFloat(DataType type) {
    return type == Simple.FLOAT || type == Simple.DOUBLE;
  }

  static boolean fitsLong(DataType type) {
    return type.isInteger()
        && type != Simple.HUGEINT
        && type != Simple.UHUGEINT
        && type != Simple.UBIGINT;
  }

  List<Slot> slots() {
    return slots;
  }

  Fold[] folds() {
    return slots.stream().map(Slot::fold).toArray(Fold[]::new);
  }

  /** Whether a result depends on the order in which rows are added. */
  boolean addsFloats() {
    return slots.stream().anyMatch(slot -> slot.fold() == Fold.FLOAT_SUM);
  }

  /** The columns in which a pane's totals go to DuckDB. */
  List<Column> columns() {
    return IntStream.range(0, slots.size())
        .mapToObj(
            i -> new Column(name(i), slots.get(i).fold().isFloat() ? Simple.DOUBLE : Simple.BIGINT))
        .toList();
  }

  /**
   * Adds the slots for a call.
   *
   * @param types gives the type of an expression over the input
   * @return SQL for its result, over {@link #columns}; empty unless it can be combined
   */
  Optional<String> add(Expression.Call call, Function<String, DataType> types) {
    if (!FUNCTIONS.contains(call.name()) || call.arguments().size() > 1) {
      return Optional.empty();
    }
    if (call.arguments().isEmpty() && call.filter().isEmpty()) {
      return Optional.of(Sql.name(ROWS));
    }
    String argument = call.arguments().isEmpty() ? "1" : call.arguments().getFirst().sql();
    String value =
        call.filter()
            .map(test -> "CASE WHEN " + test.sql() + " THEN " + argument + " END")
            .orElse(argument);
    return add(call.name(), value, types.apply(value));
  }

  private Optional<String> add(String function, String value, DataType type) {
    String count = slot(value, "count", WHOLE, Fold.SUM, Unit.exact(0, 0));
    Optional<String> result =
        switch (function) {
          case "count", "count_star" -> Optional.of(count);
          case "count_if", "sum" -> sum(value, type).map(sum -> scaled(sum, type));
          case "avg", "mean" ->
              sum(value, type)
                  .map(
                      sum -> "CAST(%s AS DOUBLE) / (%s * 1e%s)".formatted(sum, count, scale(type)));
          case "min", "bool_and" -> extreme(value, type, "min", Fold.LEAST, Fold.FLOAT_LEAST);
          default -> extreme(value, type, "max", Fold.GREATEST, Fold.FLOAT_GREATEST);
        };
    boolean isForeign =
        (function.startsWith("bool_") || function.equals("count_if")) && type != Simple.BOOLEAN;
    return result
        .filter(_ -> !isForeign)
        .map(sql -> sql.equals(count) ? sql : "CASE WHEN " + count + " > 0 THEN " + sql + " END");
  }

  /** A sum without its decimal point. */
  private Optional<String> sum(String value, DataType type) {
    if (isFloat(type)) {
      return withdraws
          ? Optional.empty()
          : Optional.of(slot(value, "sum", REAL, Fold.FLOAT_SUM, Unit.FLOAT));
    }
    boolean isDecimal = type instanceof DataType.Decimal;
    if (!(isDecimal || type.isInteger() || type == Simple.BOOLEAN) || type == Simple.UHUGEINT) {
      return Optional.empty();
    }
    String wide = "CAST(" + (isDecimal ? DIGITS : "%1$s") + " AS HUGEINT)";
    int top = fitsLong(type) || isNarrowDecimal(type) || type == Simple.BOOLEAN ? 32 : 96;
    String sum =
        "CAST(%s AS HUGEINT)"
            .formatted(
                slot(
                    value,
                    "sum",
                    WHOLE.formatted(wide + " >> " + top),
                    Fold.SUM,
                    Unit.exact(scale(type), top)));
    for (int shift = top - 32; shift >= 0; shift -= 32) {
      String limb = WHOLE.formatted("(" + wide + " >> " + shift + ") & 4294967295");
      sum =
          "("
              + sum
              + " * 4294967296 + "
              + slot(value, "sum", limb, Fold.SUM, Unit.exact(scale(type), shift))
              + ")";
    }
    return Optional.of(sum);
  }

  private Optional<String> extreme(
      String value, DataType type, String function, Fold whole, Fold real) {
    if (withdraws) {
      return Optional.empty();
    } else if (isFloat(type)) {
      return Optional.of(slot(value, function, REAL, real, Unit.FLOAT));
    } else if (fitsLong(type) || type == Simple.BOOLEAN) {
      return Optional.of(slot(value, function, WHOLE, whole, Unit.exact(0, 0)));
    } else if (isNarrowDecimal(type)) {
      return Optional.of(
          scaled(
              slot(value, function, WHOLE.formatted(DIGITS), whole, Unit.exact(scale(type), 0)),
              type));
    } else if (type == Simple.DATE || type == Simple.TIMESTAMP || type == Simple.TIMESTAMPTZ) {
      return Optional.of(
          "CASE %1$s WHEN %2$s THEN 'infinity' WHEN -%2$s THEN '-infinity' ELSE make_timestamp%3$s(%1$s) END"
              .formatted(
                  slot(
                      value,
                      function,
                      INSTANT,
                      whole,
                      new Unit(type == Simple.TIMESTAMPTZ ? "instant" : "local", 0, 0)),
                  Long.MAX_VALUE,
                  type == Simple.TIMESTAMPTZ ? "tz" : ""));
    }
    return Optional.empty();
  }

  private String slot(String value, String function, String encoding, Fold fold, Unit unit) {
    Slot slot = new Slot(value, function, encoding, fold, unit);
    if (!slots.contains(slot)) {
      slots.add(slot);
    }
    return Sql.name(name(slots.indexOf(slot)));
  }

  private static String name(int slot) {
    return "tarn:total " + slot;
  }

  private static boolean isNarrowDecimal(DataType type) {
    return type instanceof DataType.Decimal decimal && decimal.precision() <= 18;
  }

  private static int scale(DataType type) {
    return type instanceof DataType.Decimal decimal ? decimal.scale() : 0;
  }

  private static String scaled(String digits, DataType type) {
    int scale = scale(type);
    return scale == 0
        ? digits
        : "CAST(%s AS DECIMAL(38, 0)) * CAST('1e-%2$s' AS DECIMAL(38, %2$s))"
            .formatted(digits, scale);
  }
}
