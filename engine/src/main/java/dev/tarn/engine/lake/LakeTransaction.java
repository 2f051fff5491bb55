package dev.tarn.engine.lake;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableWrite;
import java.util.List;
import java.util.Map;

/** Changes to several tables that take effect together, or not at all. */
public interface LakeTransaction extends AutoCloseable {
  /**
   * Writes a query's rows as data files, which no reader sees before the commit. A table may be
   * written more than once.
   *
   * @param query runs once, in the transaction's session. Its text appears unchanged in the
   *     statement sent to DuckDB, and a {@code QueryException} that it causes is passed on as it
   *     is.
   * @param summary extra entries for the snapshot's summary
   * @return the number of rows written
   */
  long write(TableWrite write, List<Column> input, String query, Map<String, String> summary);

  /** A table that this transaction has written, as it would be after the commit. */
  TableScan staged(TableName table);

  /** Makes every write current in one step, and returns a change for each. */
  List<TableChange> commit();

  /** Deletes the files written, unless they were committed or may have been. */
  @Override
  void close();
}
