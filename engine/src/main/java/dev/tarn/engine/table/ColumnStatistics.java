package dev.tarn.engine.table;

import java.util.Optional;

/**
 * What a manifest records of one column of one file. Any of it may be left out.
 *
 * @param column its present name, or its last if it was dropped; a nested one's has dots
 * @param values NULLs and NaNs included
 */
public record ColumnStatistics(
    String column,
    Optional<Bound> lower,
    Optional<Bound> upper,
    Optional<Long> values,
    Optional<Long> nulls,
    Optional<Long> nans,
    Optional<Long> bytes) {

  /**
   * A lower or an upper bound, which for text may be cut short.
   *
   * @param position its place on an axis: a greater value of the column never has a smaller one
   */
  public record Bound(String text, double position) {}
}
