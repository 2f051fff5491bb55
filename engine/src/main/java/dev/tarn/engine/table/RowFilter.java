package dev.tarn.engine.table;

import java.util.List;

/**
 * What a query is known to require of a table's rows, so that a scan can skip files. It is only a
 * hint: the query still applies its own condition. There is no NOT, since SQL and Iceberg disagree
 * about negation over NULL and NaN; whoever builds a filter pushes negations into the comparisons.
 */
public sealed interface RowFilter {
  /** Requires nothing. */
  RowFilter ANY = new All(List.of());

  /** The parts that must all hold, however they were nested. */
  static List<RowFilter> conjuncts(RowFilter filter) {
    return filter instanceof All(List<RowFilter> parts)
        ? parts.stream().flatMap(part -> conjuncts(part).stream()).toList()
        : List.of(filter);
  }

  /** Whether a filter requires anything of a row. */
  static boolean narrows(RowFilter filter) {
    return switch (filter) {
      case All(List<RowFilter> parts) -> parts.stream().anyMatch(RowFilter::narrows);
      case Either(List<RowFilter> parts) -> parts.stream().allMatch(RowFilter::narrows);
      case IsNull _, Compare _ -> true;
    };
  }

  /** Every part holds. */
  record All(List<RowFilter> parts) implements RowFilter {}

  /** At least one part holds. */
  record Either(List<RowFilter> parts) implements RowFilter {}

  /** A top-level column is NULL, or is not. */
  record IsNull(String column, boolean expected) implements RowFilter {}

  /**
   * A top-level column compares so with a constant, by DuckDB's rules: NaN equals itself and is
   * greater than all else, and -0.0 equals 0.0.
   *
   * @param value a value of exactly the column's type, as DuckDB casts it to VARCHAR. One with a
   *     time zone carries its offset.
   */
  record Compare(String column, Operator operator, String value) implements RowFilter {}

  /** How a column stands to a constant. */
  enum Operator {
    EQUAL,
    NOT_EQUAL,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    STARTS_WITH
  }
}
