package dev.tarn.engine.travel;

import dev.tarn.engine.lake.TableScan;
import dev.tarn.engine.lake.Tables;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;

/** The lake, in which one table's plain name stands for one of its versions. */
record TablesAt(Tables lake, TableName moved, TableScan to) implements Tables {
  @Override
  public TableScan scan(TableName table, TableVersion version) {
    return table.equals(moved) && version.equals(TableVersion.CURRENT)
        ? to
        : lake.scan(table, version);
  }

  @Override
  public TableScan metadata(TableName table, String kind) {
    return lake.metadata(table, kind);
  }

  @Override
  public TableScan changes(TableName table, TableVersion from, TableVersion until) {
    return lake.changes(table, from, until);
  }
}
