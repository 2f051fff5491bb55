package dev.tarn.engine.lake;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.change.Counterparts;
import dev.tarn.engine.lake.io.NewFiles;
import dev.tarn.engine.lake.scan.Difference;
import dev.tarn.engine.lake.scan.HeldAppends;
import dev.tarn.engine.lake.scan.MetadataTable;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.SchemaDifference;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.lake.schema.WritePlan;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.ColumnChange;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.table.TableWrite;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.apache.iceberg.Snapshot;
import org.jspecify.annotations.Nullable;

/** Reads the catalog once, so that it sees all of a commit's tables or none. */
final class PinnedView implements LakeView {
  private final Catalog catalog;
  private final Warehouse warehouse;
  private final Scanner scanner;
  private final Map<String, TableState> scanned = new ConcurrentHashMap<>();
  private final Map<TableName, Optional<StoredTable>> drafts = new HashMap<>();
  private @Nullable Map<TableName, Catalog.Entry> entries;

  PinnedView(Catalog catalog, Warehouse warehouse, Scanner scanner) {
    this.catalog = catalog;
    this.warehouse = warehouse;
    this.scanner = scanner;
  }

  /** The same moment, with some tables as a transaction has changed or dropped them. */
  PinnedView with(Map<TableName, Optional<StoredTable>> changed) {
    PinnedView view = new PinnedView(catalog, warehouse, scanner);
    view.entries = entries();
    view.drafts.putAll(changed);
    return view;
  }

  @Override
  public List<TableName> tables() {
    Set<TableName> names = new TreeSet<>(entries().keySet());
    names.removeAll(drafts.keySet());
    drafts.forEach((name, draft) -> draft.ifPresent(_ -> names.add(name)));
    return List.copyOf(names);
  }

  @Override
  public Optional<TableInfo> describe(TableName table) {
    return find(table).map(StoredTable::describe);
  }

  @Override
  public TableScan scan(TableName table, TableVersion version) {
    return Scan.of(state(table, version), scanner);
  }

  @Override
  public TableScan changes(TableName table, TableVersion from, TableVersion to) {
    Difference difference = new Difference(state(table, from), state(table, to), scanner);
    return new Scan(
        difference.columns(), OptionalLong.empty(), OptionalLong.empty(), difference::sql);
  }

  @Override
  public List<ColumnChange> columnChanges(TableName table, TableVersion from, TableVersion to) {
    return SchemaDifference.of(state(table, from).schema(), state(table, to).schema());
  }

  /** Remembers the state, whose files may have to be searched for damage. */
  private TableState state(TableName table, TableVersion version) {
    TableState state = TableState.of(require(table), version);
    scanned.put(table + " " + state.snapshot().map(Snapshot::snapshotId), state);
    return state;
  }

  @Override
  public TableScan metadata(TableName table, String kind) {
    MetadataTable metadata = new MetadataTable(require(table), kind);
    return new Scan(
        metadata.columns(), OptionalLong.empty(), OptionalLong.empty(), _ -> metadata.sql());
  }

  @Override
  public List<Map<String, String>> heldAppends(
      TableName table, Predicate<Map<String, String>> wanted, Session session) {
    return find(table)
        .map(found -> new HeldAppends(found, scanner, session).summaries(wanted))
        .orElse(List.of());
  }

  @Override
  public List<Column> check(TableWrite write, List<Column> input) {
    return TypeMapping.columns(plan(write, input).metadata().schema().asStruct());
  }

  @Override
  public String kept(TableWrite write, List<Column> input, String query, Session session) {
    Optional<StoredTable> table = find(write.table());
    if (table.isEmpty() || write.mode() == TableWrite.Mode.OVERWRITE) {
      return Sql.noRows(check(write, input));
    }
    WritePlan plan = plan(write, input);
    StoredTable after =
        new StoredTable(write.table(), table.get().entry(), plan.metadata(), table.get().io());
    String rows = scanner.sql(TableState.of(after, TableVersion.CURRENT), RowFilter.ANY);
    return write.mode() == TableWrite.Mode.APPEND
        ? rows
        : new Counterparts(write, plan, session).kept(rows, plan.rows(query));
  }

  @Override
  public MaintenanceReport plan(Maintenance request, Session session) {
    Optional<StoredTable> table = Optional.of(require(request.table()));
    PendingTable trial =
        new PendingTable(request.table(), table, warehouse, scanner, session, new NewFiles());
    return Chores.of(request, trial, catalog, warehouse).plan();
  }

  private WritePlan plan(TableWrite write, List<Column> input) {
    Optional<StoredTable> table = find(write.table());
    String location = warehouse.destination(write.table(), table).location();
    return WritePlan.of(table.map(StoredTable::metadata), location, write, input);
  }

  @Override
  public TarnException explain(QueryException failure, Session session) {
    return scanner.findDamage(failure, scanned.values(), session).orElse(failure);
  }

  /** The table that lies in a folder. */
  Optional<TableName> tableIn(Path folder) {
    return tables().stream().filter(name -> require(name).io().folder().equals(folder)).findFirst();
  }

  Optional<StoredTable> find(TableName table) {
    return drafts.containsKey(table) ? drafts.get(table) : warehouse.find(table, entries());
  }

  StoredTable require(TableName table) {
    return find(table)
        .orElseThrow(
            () -> {
              List<String> names = tables().stream().map(TableName::toString).toList();
              return TarnException.invalid(
                  "There is no table "
                      + table
                      + "."
                      + (names.isEmpty()
                          ? " The lake has no tables yet."
                          : Spelling.hint(table.toString(), names)));
            });
  }

  private synchronized Map<TableName, Catalog.Entry> entries() {
    if (entries == null) {
      entries = catalog.entries();
    }
    return entries;
  }
}
