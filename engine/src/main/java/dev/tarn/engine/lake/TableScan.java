package dev.tarn.engine.lake;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.table.RowFilter;
import java.util.List;
import java.util.OptionalLong;

/** One version of one table, ready to become SQL. */
public interface TableScan {
  /** A table with these columns and no rows. */
  static TableScan standIn(List<Column> columns) {
    return new Scan(columns, OptionalLong.empty(), OptionalLong.empty(), _ -> Sql.noRows(columns));
  }

  List<Column> columns();

  /** Empty for a table without snapshots, a metadata table, and the changes between versions. */
  OptionalLong snapshot();

  /** The exact number of rows, where metadata alone gives it. */
  OptionalLong rowCount();

  /**
   * A query with exactly {@link #columns} that holds at least the rows that pass {@code filter}.
   */
  String sql(RowFilter filter);
}
