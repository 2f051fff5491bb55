package dev.tarn.engine.lake;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.SqliteCatalog;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.TableName;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;

/** A folder of Iceberg tables and their catalog. Safe to share among threads and processes. */
public final class Lake implements AutoCloseable {
  private final Catalog catalog;
  private final Warehouse warehouse;
  private final Scanner scanner = new Scanner();

  Lake(Path folder, Catalog catalog) {
    this.catalog = catalog;
    this.warehouse = new Warehouse(folder);
  }

  /** Opens a lake, which need not exist yet. Nothing is written until a transaction writes. */
  public static Lake open(Path folder) {
    Path absolute = folder.toAbsolutePath().normalize();
    return new Lake(absolute, new SqliteCatalog(absolute));
  }

  /** The tables there are now, in name order. */
  public List<TableName> tables() {
    return catalog.entries().keySet().stream().sorted().toList();
  }

  /** A view in which all tables stay as they were when the first was asked for. */
  public LakeView view() {
    return new PinnedView(catalog, warehouse, scanner);
  }

  /**
   * Starts a change of one or more tables, based on {@code view}, whose files {@code session}
   * writes.
   */
  public LakeTransaction begin(LakeView view, Session session) {
    return new Transaction((PinnedView) view, catalog, warehouse, scanner, session);
  }

  /** Maintains a table in a transaction of its own; see {@link LakeTransaction#maintain}. */
  public MaintenanceReport maintain(
      Maintenance request, Map<String, String> summary, DoubleConsumer progress, Session session) {
    try (LakeTransaction transaction = begin(view(), session)) {
      MaintenanceReport report = transaction.maintain(request, summary, progress);
      transaction.commit();
      return report;
    }
  }

  /** Frees the cached metadata. A lake holds no file open between calls. */
  @Override
  public void close() {
    warehouse.forget();
    scanner.close();
  }
}
