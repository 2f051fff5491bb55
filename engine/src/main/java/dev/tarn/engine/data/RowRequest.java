package dev.tarn.engine.data;

import java.util.Optional;

/** Which rows to show: the first {@code limit}, after sorting the whole relation if asked. */
public record RowRequest(int limit, Optional<Sort> sort) {
  /** An order by one column, with NULLs last. */
  public record Sort(String column, boolean descending) {}

  public static RowRequest first(int limit) {
    return new RowRequest(limit, Optional.empty());
  }
}
