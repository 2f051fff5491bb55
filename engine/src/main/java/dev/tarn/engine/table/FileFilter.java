package dev.tarn.engine.table;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import java.util.List;

/** Narrows maintenance to the files that may hold some rows, once the table's columns are known. */
@FunctionalInterface
public interface FileFilter {
  /** Every file. */
  FileFilter ALL = (_, _, _) -> RowFilter.ANY;

  /** What those rows are like. Throws if the condition does not fit the table. */
  RowFilter of(TableName table, List<Column> columns, Session session);
}
