package dev.tarn.engine.lake;

import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;

/** Finds tables to read. */
public interface Tables {
  /**
   * Finds a version of a table without reading its manifests.
   *
   * @throws TarnException if there is no such table or version; the message suggests one
   */
  TableScan scan(TableName table, TableVersion version);

  /**
   * One of a table's metadata tables, such as {@code snapshots}, with Iceberg's columns.
   *
   * @throws TarnException if there is no such table or metadata table
   */
  TableScan metadata(TableName table, String kind);

  /**
   * The rows to delete from one version and to insert to get another, each as often as it takes.
   * They have the newer version's columns, and then {@code _change_type}: DELETE or INSERT.
   *
   * @throws TarnException if there is no such table or version
   */
  TableScan changes(TableName table, TableVersion from, TableVersion to);

  /** A table's rows through time: updates by key, change logs and blame. */
  default RowHistory history(TableName table) {
    return new RowHistory(version -> (VersionScan) scan(table, version));
  }
}
