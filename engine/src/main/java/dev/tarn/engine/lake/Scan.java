package dev.tarn.engine.lake;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.table.RowFilter;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;
import org.apache.iceberg.Snapshot;

/** A scan whose SQL is built on demand. */
record Scan(
    List<Column> columns,
    OptionalLong snapshot,
    OptionalLong rowCount,
    Function<RowFilter, String> query)
    implements TableScan {
  static Scan of(TableState table, Scanner scanner) {
    return new Scan(
        TypeMapping.columns(table.schema().asStruct()),
        table.snapshot().stream().mapToLong(Snapshot::snapshotId).findFirst(),
        table.rowCount(),
        filter -> scanner.sql(table, filter));
  }

  @Override
  public String sql(RowFilter filter) {
    return query.apply(filter);
  }
}
