package dev.tarn.engine.table;

import dev.tarn.engine.data.Column;
import java.util.List;
import java.util.OptionalDouble;

/**
 * Explains the scans of a table under one filter, with the code that prunes them. It keeps what it
 * has decided of each manifest, so the next snapshot costs only what is new. Safe to share.
 */
public interface ScanPlanner {
  RowFilter filter();

  /** The table's present columns, by whose names the filter goes in every snapshot. */
  List<Column> columns();

  ScanPlan plan(long snapshot);

  /** Where a comparison's constant lies among its column's {@link ColumnStatistics.Bound}s. */
  OptionalDouble position(RowFilter.Compare comparison);
}
