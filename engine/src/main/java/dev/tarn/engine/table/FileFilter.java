package dev.tarn.engine.table;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import java.util.List;

/** Narrows maintenance to the files that may hold some rows, once the table's columns are known. */
@FunctionalInterface
public interface FileFilter {
  /** Every file. */
  FileFilter ALL = (_, _, _) -> new ByBounds(RowFilter.ANY);

  /** How to tell those files. */
  sealed interface Test {}

  /** By what partitions and bounds allow. */
  record ByBounds(RowFilter rows) implements Test {}

  /** By reading them, for a condition in SQL on the table, which goes by its own name. */
  record ByRows(String condition) implements Test {}

  /** Throws if the condition does not fit the table. */
  Test of(TableName table, List<Column> columns, Session session);
}
