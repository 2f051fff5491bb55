package dev.tarn.engine.lake;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.table.RowFilter;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;

/** A scan whose SQL is built on demand. */
record Scan(
    List<Column> columns,
    OptionalLong snapshot,
    OptionalLong rowCount,
    Function<RowFilter, String> query)
    implements TableScan {
  static TableScan of(TableState table, Scanner scanner) {
    return new VersionScan(table, scanner);
  }

  @Override
  public String sql(RowFilter filter) {
    return query.apply(filter);
  }
}
