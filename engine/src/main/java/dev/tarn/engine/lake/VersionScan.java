package dev.tarn.engine.lake;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.table.RowFilter;
import java.util.List;
import java.util.OptionalLong;
import org.apache.iceberg.Snapshot;

/** The scan of one version of a table. */
record VersionScan(TableState state, Scanner scanner) implements TableScan {
  @Override
  public List<Column> columns() {
    return TypeMapping.columns(state.schema().asStruct());
  }

  @Override
  public OptionalLong snapshot() {
    return state.snapshot().stream().mapToLong(Snapshot::snapshotId).findFirst();
  }

  @Override
  public OptionalLong rowCount() {
    return state.rowCount();
  }

  @Override
  public String sql(RowFilter filter) {
    return scanner.sql(state, filter);
  }
}
