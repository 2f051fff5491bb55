package dev.tarn.engine.lake;

import static dev.tarn.engine.table.TableVersion.MAIN;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.change.Counterparts;
import dev.tarn.engine.lake.io.NewFiles;
import dev.tarn.engine.lake.scan.AddedRows;
import dev.tarn.engine.lake.scan.Difference;
import dev.tarn.engine.lake.scan.HeldAppends;
import dev.tarn.engine.lake.scan.MetadataTable;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.BranchDefinition;
import dev.tarn.engine.lake.schema.Details;
import dev.tarn.engine.lake.schema.SchemaDifference;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.lake.schema.WritePlan;
import dev.tarn.engine.lake.upkeep.Checkup;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.ColumnChange;
import dev.tarn.engine.table.LakeRef;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableCommits;
import dev.tarn.engine.table.TableDetails;
import dev.tarn.engine.table.TableHealth;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.table.TableWrite;
import dev.tarn.engine.table.Topic;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** Reads the catalog once, so that it sees all of a commit's tables or none. */
final class PinnedView implements LakeView {
  private final Catalog catalog;
  private final Warehouse warehouse;
  private final Scanner scanner;
  private final Map<String, TableState> scanned = new ConcurrentHashMap<>();
  private final Map<TableName, Optional<StoredTable>> drafts = new HashMap<>();
  private final String branch;
  private final Instant made = Instant.now();
  private Catalog.@Nullable Contents contents;
  private @Nullable Checkout checkout;

  PinnedView(Catalog catalog, Warehouse warehouse, Scanner scanner, String branch) {
    this.branch = branch;
    this.catalog = catalog;
    this.warehouse = warehouse;
    this.scanner = scanner;
  }

  /** The same moment, with some tables as a transaction has changed or dropped them. */
  PinnedView with(Map<TableName, Optional<StoredTable>> changed) {
    PinnedView view = on(branch);
    view.checkout = checkout();
    view.drafts.putAll(changed);
    return view;
  }

  /** A time no later than the moment that it shows, unless it was derived from another. */
  Instant made() {
    return made;
  }

  @Override
  public String branch() {
    return branch;
  }

  @Override
  public PinnedView on(String ref) {
    PinnedView view = new PinnedView(catalog, warehouse, scanner, ref);
    view.contents = contents();
    view.drafts.putAll(drafts);
    return view;
  }

  @Override
  public List<LakeRef> refs() {
    return Checkout.list(
        contents().refs(), allTables().stream().flatMap(name -> readable(name).stream()).toList());
  }

  @Override
  public List<TableName> tables() {
    checkout();
    return allTables().stream().filter(name -> readable(name).isEmpty() || has(name)).toList();
  }

  /** The catalog's entry for a table whose metadata file cannot be read. */
  Optional<Catalog.Entry> damaged(TableName table) {
    return Optional.ofNullable(entries().get(table))
        .filter(_ -> !drafts.containsKey(table) && readable(table).isEmpty());
  }

  /** One damaged table must not hide the others from a list. Reading it names the damage. */
  private Optional<StoredTable> readable(TableName table) {
    try {
      return find(table);
    } catch (TarnException damaged) {
      return Optional.empty();
    }
  }

  @Override
  public boolean has(TableName table) {
    return refOf(table).isPresent();
  }

  @Override
  public List<TableName> allTables() {
    Set<TableName> names = new TreeSet<>(entries().keySet());
    names.removeAll(drafts.keySet());
    drafts.forEach((name, draft) -> draft.ifPresent(_ -> names.add(name)));
    return List.copyOf(names);
  }

  @Override
  public Optional<TableInfo> describe(TableName table) {
    return find(table).map(found -> found.describe(refOf(table).orElse(branch)));
  }

  @Override
  public TableDetails details(TableName table) {
    StoredTable found = find(table).orElseGet(() -> require(table));
    String ref = refOf(table).orElse(branch);
    return Details.of(found.describe(ref), BranchDefinition.of(found.metadata(), ref));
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
  public TableScan added(TableName table, OptionalLong ancestor, long snapshot) {
    LongFunction<TableState> at = id -> state(table, new TableVersion.Named(Long.toString(id)));
    AddedRows rows =
        new AddedRows(
            at.apply(snapshot),
            ancestor.stream().mapToObj(at).findFirst().flatMap(TableState::snapshot),
            state(table, TableVersion.CURRENT).schema(),
            scanner);
    return new Scan(rows.columns(), OptionalLong.empty(), OptionalLong.empty(), rows::sql);
  }

  @Override
  public TableCommits commits(TableName table) {
    return new PinnedCommits(this, table, scanner);
  }

  @Override
  public List<ColumnChange> columnChanges(TableName table, TableVersion from, TableVersion to) {
    return SchemaDifference.of(state(table, from).schema(), state(table, to).schema());
  }

  /** Remembers the state, whose files may have to be searched for damage. */
  private TableState state(TableName table, TableVersion version) {
    StoredTable stored = require(table);
    TableState state =
        TableState.of(
            stored,
            switch (version) {
              case TableVersion.Named(String name) when name.equals(MAIN) && !stored.isOn(MAIN) ->
                  throw Checkout.ON_MAIN.lacks(stored);
              case TableVersion.Named _ -> version;
              case TableVersion.Current _ -> new TableVersion.Named(requireRef(table));
              case TableVersion.At(Instant time) ->
                  requireRef(table).equals(MAIN) ? version : Checkout.at(stored, branch, time);
            });
    scanned.put(table + " " + state.snapshot().map(Snapshot::snapshotId), state);
    return state;
  }

  @Override
  public TableScan metadata(TableName table, String kind) {
    MetadataTable metadata = new MetadataTable(require(table), branch, kind);
    return new Scan(
        metadata.columns(), OptionalLong.empty(), OptionalLong.empty(), _ -> metadata.sql());
  }

  @Override
  public List<Map<String, String>> heldAppends(
      TableName table, Predicate<Map<String, String>> wanted, Session session) {
    return refOf(table)
        .flatMap(ref -> Draft.head(find(table), ref))
        .map(head -> new HeldAppends(require(table), scanner, session).summaries(head, wanted))
        .orElse(List.of());
  }

  @Override
  public List<Column> check(TableWrite write, List<Column> input) {
    return TypeMapping.columns(plan(write, input).metadata().schema().asStruct());
  }

  @Override
  public String kept(TableWrite write, List<Column> input, String query, Session session) {
    Optional<String> ref = refOf(write.table());
    if (ref.isEmpty() || write.mode() == TableWrite.Mode.OVERWRITE) {
      return Sql.noRows(check(write, input));
    }
    WritePlan plan = plan(write, input);
    StoredTable table = require(write.table());
    TableMetadata after = plan.metadata();
    String rows =
        scanner.sql(
            new TableState(
                table.name(),
                after,
                table.io(),
                after.schema(),
                Draft.head(Optional.of(table), ref.get()),
                List.of()),
            RowFilter.ANY);
    return write.mode() == TableWrite.Mode.APPEND
        ? rows
        : new Counterparts(write, plan, session).kept(rows, plan.rows(query));
  }

  @Override
  public TableHealth health(TableName table) {
    StoredTable stored = require(table);
    boolean isWritable =
        checkout().isBranch()
            && warehouse.holds(stored.io().folder())
            && stored.metadata().formatVersion() > 1;
    return new Checkup(
            stored, state(table, TableVersion.CURRENT), branch.equals(TableVersion.MAIN), scanner)
        .health(isWritable);
  }

  @Override
  public MaintenanceReport plan(Maintenance request, Session session) {
    Optional<StoredTable> table = Optional.of(require(request.table()));
    PendingTable trial =
        new PendingTable(request.table(), table, warehouse, scanner, session, new NewFiles(), "");
    String asked = Chores.branch(request, this);
    // A table that a branch has not changed yet would start from the ref that it is read at.
    String ref = asked.equals(branch) ? requireRef(request.table()) : asked;
    return Chores.of(request, ref, trial, catalog, warehouse).plan();
  }

  private WritePlan plan(TableWrite write, List<Column> input) {
    Optional<StoredTable> table = find(write.table());
    String location = warehouse.destination(write.table(), table).location();
    String ref = refOf(write.table()).orElse(branch);
    write.topic().ifPresent(topic -> topic.settle(write.table(), Draft.line(table, ref), input));
    return BranchDefinition.plan(
        table.map(StoredTable::metadata),
        ref,
        location,
        write,
        write.topic().isPresent() ? Topic.stored(input) : input);
  }

  @Override
  public TarnException explain(QueryException failure, Session session) {
    return scanner.findDamage(failure, scanned.values(), session).orElse(failure);
  }

  /** The table that lies in a folder. */
  Optional<TableName> tableIn(Path folder) {
    return allTables().stream()
        .filter(name -> require(name).io().folder().equals(folder))
        .findFirst();
  }

  /** The ref that holds a table's current version; empty if the table is not on this branch. */
  Optional<String> refOf(TableName table) {
    // A table outside the lake can be given no refs, so all branches share it.
    return find(table)
        .flatMap(
            found ->
                checkout().refOf(found).or(() -> Optional.of(MAIN).filter(_ -> !isInLake(found))));
  }

  boolean isInLake(StoredTable table) {
    return warehouse.holds(table.io().folder());
  }

  String requireRef(TableName table) {
    return refOf(table).orElseThrow(() -> checkout().lacks(require(table)));
  }

  /** A table of any branch. */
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

  /** The names of the lake's own branches and tags. */
  Set<String> lakeWideRefs() {
    return contents().refs().keySet();
  }

  synchronized Checkout checkout() {
    if (checkout == null) {
      checkout = Checkout.of(branch, contents().refs(), this::refs);
    }
    return checkout;
  }

  private Map<TableName, Catalog.Entry> entries() {
    return contents().tables();
  }

  private synchronized Catalog.Contents contents() {
    if (contents == null) {
      contents = catalog.read();
    }
    return contents;
  }
}
