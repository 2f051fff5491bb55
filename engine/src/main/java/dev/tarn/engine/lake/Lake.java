package dev.tarn.engine.lake;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.SqliteCatalog;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.inspect.Inspection;
import dev.tarn.engine.lake.inspect.Inspector;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.RefOutcome;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;

/** A folder of Iceberg tables and their catalog. Safe to share among threads and processes. */
public final class Lake implements AutoCloseable {
  private final Catalog catalog;
  private final Warehouse warehouse;
  private final Scanner scanner;
  private final Inspector inspector;
  private final String branch;

  Lake(Path folder, Catalog catalog) {
    this(catalog, new Warehouse(folder), new Scanner(), new Inspector(), TableVersion.MAIN);
  }

  private Lake(
      Catalog catalog, Warehouse warehouse, Scanner scanner, Inspector inspector, String branch) {
    this.catalog = catalog;
    this.warehouse = warehouse;
    this.scanner = scanner;
    this.inspector = inspector;
    this.branch = branch;
  }

  /** Opens a lake, which need not exist yet. Nothing is written until a transaction writes. */
  public static Lake open(Path folder) {
    Path absolute = folder.toAbsolutePath().normalize();
    return new Lake(absolute, new SqliteCatalog(absolute));
  }

  /**
   * The same lake, with the same caches, whose views and transactions are on a branch, or read a
   * tag. If there is none of that name, they say so when first used.
   */
  public Lake on(String ref) {
    return new Lake(catalog, warehouse, scanner, inspector, ref);
  }

  /** The branch or tag that views are on. */
  public String branch() {
    return branch;
  }

  /** The tables there are now, on any branch, in name order. */
  public List<TableName> tables() {
    return catalog.entries().keySet().stream().sorted().toList();
  }

  /** The texts that commits have {@link LakeTransaction#note noted} under names that start so. */
  public Map<String, String> notes(String prefix) {
    return catalog.notes(prefix);
  }

  /** A view in which all tables stay as they were when the first was asked for. */
  public LakeView view() {
    return new PinnedView(catalog, warehouse, scanner, branch);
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

  /** What an operation on branches and tags would do. Nothing is committed, and no file stays. */
  public RefOutcome preview(RefOperation operation, Session session) {
    return run(operation, session, false);
  }

  /**
   * Carries out an operation on branches and tags, in all its tables or none.
   *
   * @throws TarnException naming the rows, if a merge meets a conflict
   */
  public RefOutcome apply(RefOperation operation, Session session) {
    return run(operation, session, true);
  }

  private RefOutcome run(RefOperation operation, Session session, boolean commits) {
    PinnedView view = new PinnedView(catalog, warehouse, scanner, TableVersion.MAIN);
    try (Transaction transaction = new Transaction(view, catalog, warehouse, scanner, session)) {
      return new RefTransaction(view, transaction).run(operation, commits);
    }
  }

  /** The files of a table as {@code view} has it. Nothing is read until they are asked for. */
  public TableFiles inspect(LakeView view, TableName table) {
    return new Inspection(
        table, () -> ((PinnedView) view).require(table), warehouse, inspector, scanner);
  }

  /** Frees the cached metadata. A lake holds no file open between calls. */
  @Override
  public void close() {
    warehouse.forget();
    inspector.forget();
    scanner.close();
  }
}
