package dev.tarn.engine.lake.history;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.scan.Difference;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.RowKey;
import java.util.List;
import org.apache.iceberg.DataOperations;

/** The rows that were added, removed and updated between two states of a table. */
public final class RowDiff {
  private final Difference difference;
  private final Pairing pairing;

  /** Pairs rows by the columns {@code picked}, or else by the table's own key. */
  public RowDiff(TableState from, TableState to, List<String> picked, Scanner scanner) {
    difference = new Difference(from, to, scanner);
    TableState target = difference.target();
    pairing =
        new Pairing(
            TypeMapping.columns(target.schema().asStruct()), Keys.of(target, picked), List.of());
  }

  public RowKey key() {
    return pairing.key();
  }

  /** The table's columns, as the newer state has them. */
  public List<Column> values() {
    return pairing.values();
  }

  /** Those, {@code _row_id} if that is the key, and one with the name of a {@link ChangeType}. */
  public List<Column> columns() {
    return pairing.columns();
  }

  /** A query that holds at least the changes of the rows that pass {@code filter}. */
  public String sql(RowFilter filter) {
    // Iceberg promises that a compaction changes no row, so there is no need to read it.
    return difference.isOneCommit(DataOperations.REPLACE)
        ? Sql.noRows(columns())
        : difference.sql(pairing.safe(filter), pairing.byRowId(), pairing::sql);
  }
}
