package dev.tarn.engine.lake;

import static dev.tarn.engine.table.TableVersion.MAIN;
import static java.util.Objects.requireNonNull;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.adopt.Adoption;
import dev.tarn.engine.lake.adopt.Registration;
import dev.tarn.engine.lake.alter.TableEdits;
import dev.tarn.engine.lake.branch.Fork;
import dev.tarn.engine.lake.branch.MergeEdit;
import dev.tarn.engine.lake.branch.RefEdit;
import dev.tarn.engine.lake.branch.RefOperations;
import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.change.Replacement;
import dev.tarn.engine.lake.change.RowChanges;
import dev.tarn.engine.lake.io.Job;
import dev.tarn.engine.lake.io.NewFiles;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.topic.TopicAppend;
import dev.tarn.engine.lake.upkeep.PathRewrite;
import dev.tarn.engine.lake.upkeep.Sweep;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.Inserts;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.lake.write.StagedWrite;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.Alteration;
import dev.tarn.engine.table.FileImport;
import dev.tarn.engine.table.Insertion;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.RefOperation;
import dev.tarn.engine.table.RefOutcome;
import dev.tarn.engine.table.RowChange;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableDefinition;
import dev.tarn.engine.table.TableMerge;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.table.TableWrite;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;

/** Stages edits table by table, on the branch of its view, until a {@link Commit} takes them. */
final class Transaction implements LakeTransaction {
  private final PinnedView view;
  private final Catalog catalog;
  private final Warehouse warehouse;
  private final Scanner scanner;
  private final Session session;
  private final NewFiles dataFiles = new NewFiles();
  private final Map<TableName, PendingTable> tables = new LinkedHashMap<>();

  private final List<Supplier<TableChange>> writes = new ArrayList<>();

  private final Map<TableName, String> writtenBranches = new HashMap<>();
  private final List<Catalog.RefSwap> refs = new ArrayList<>();
  private final String id = UUID.randomUUID().toString();
  private final Map<TableName, Catalog.Swap> unreadable = new HashMap<>();
  private final Job job;
  private final Map<String, String> notes = new HashMap<>();
  private boolean ended;
  private boolean isCommitted;

  Transaction(
      PinnedView view, Catalog catalog, Warehouse warehouse, Scanner scanner, Session session) {
    this.view = view;
    this.catalog = catalog;
    this.warehouse = warehouse;
    this.scanner = scanner;
    this.session = session;
    this.job = warehouse.begin(session, view.made());
  }

  @Override
  public long write(
      TableWrite write,
      List<Column> input,
      String query,
      Map<String, String> summary,
      String branch) {
    PendingTable table = forked(write.table(), branch);
    writtenBranches.put(write.table(), branch);
    writes.add(
        switch (write.mode()) {
          case APPEND, OVERWRITE ->
              write.topic().isPresent()
                  ? TopicAppend.stage(table, branch, write, input, query, summary)::change
                  : StagedWrite.stage(table, branch, write, input, query, summary)::change;
          case UPSERT, REPLACE_PARTITIONS ->
              Replacement.stage(table, branch, write, input, query, summary)::change;
        });
    return writes.getLast().get().rows();
  }

  @Override
  public RowChange.Outcome changeRows(RowChange change) {
    return RowChanges.stage(onBranch(change.table(), change.branch()), change);
  }

  @Override
  public long insert(Insertion insertion, List<Column> input, String query) {
    return Inserts.stage(onBranch(insertion.table(), insertion.branch()), insertion, input, query);
  }

  @Override
  public void create(TableDefinition definition) {
    forked(definition.table(), view.branch()).stage(TableEdits.create(definition, view.branch()));
  }

  @Override
  public Path drop(TableName table) {
    Optional<Catalog.Entry> damaged = view().damaged(table);
    if (damaged.isPresent()) {
      view.requireMain("DROP TABLE", table + " cannot be read, and would go from all branches");
      unreadable.put(table, new Catalog.Swap(table, damaged, Optional.empty()));
      return warehouse.metadataFile(table, damaged.get()).resolve("../..").normalize();
    }
    StoredTable stored = view().require(table);
    String ref = view().requireRef(table);
    if (stored.isOn(MAIN)) {
      view.requireMain("DROP TABLE", table + " is on main too, and would go from there");
      RefOperations.requireDroppable(stored, view.lakeWideRefs());
      pending(table).stage(TableEdits.drop());
    } else {
      forked(table, ref).stage(new RefEdit(new RefChange.Drop(ref), ref, scanner));
    }
    return stored.io().folder();
  }

  @Override
  public void alter(TableName table, Alteration alteration) {
    view.requireMain("ALTER TABLE", "Iceberg keeps one definition for all of a table's branches");
    view().requireRef(table);
    existing(table).stage(TableEdits.alter(alteration));
  }

  @Override
  public void rename(TableName table, TableName to) {
    view.requireMain("ALTER TABLE", "a table has one name on all its branches");
    pending(to).stage(TableEdits.become(view().require(table)));
    pending(table).stage(TableEdits.drop());
  }

  @Override
  public void change(TableName table, RefChange change) {
    String moved =
        switch (change) {
          case RefChange.FastForward forward -> forward.branch();
          case RefChange.Put put -> put.name();
          case RefChange.Drop drop -> drop.name();
          case RefChange.RollBack _,
              RefChange.RollBackTo _,
              RefChange.SetCurrent _,
              RefChange.CherryPick _ ->
              view.branch();
        };
    onBranch(table, moved).stage(new RefEdit(change, view.branch(), scanner));
  }

  @Override
  public List<TableMerge> merge(RefOperation.Merge merge) {
    requireWritable(merge.target());
    return new RefTransaction(view(), this).stage(merge, true).merges();
  }

  @Override
  public TableMerge bring(
      TableName table, OptionalLong base, String source, long head, String onto, List<String> key) {
    PendingTable pending = onBranch(table, onto);
    MergeEdit merge =
        new MergeEdit(
            pending,
            new MergeEdit.Request(source, head, onto, Optional.of(base), key, Optional.empty()));
    pending.stage(merge);
    if (merge.result().way() == TableMerge.Way.CONFLICT) {
      throw MergeEdit.refusal(
          List.of(merge.result()), "Make these rows the same on both branches, and try again.");
    }
    return merge.result();
  }

  @Override
  public RefOutcome outcome(String sentence) {
    List<Draft> changed =
        tables.values().stream()
            .map(PendingTable::draft)
            .filter(draft -> !draft.table().equals(draft.latest()))
            .toList();
    return new RefOutcome(
        sentence,
        changed.stream()
            .flatMap(draft -> draft.table().stream())
            .map(StoredTable::describe)
            .toList(),
        List.of(),
        isCommitted ? RefOperations.undo(sentence, changed, refs) : Optional.empty());
  }

  /** Has the commit note a branch or tag of the whole lake, or forget one. */
  void note(Catalog.RefSwap ref) {
    refs.add(ref);
  }

  @Override
  public void register(TableName table, Path metadataFile) {
    view.requireMain("register_table", "the table would bring its own main");
    PinnedView before = view();
    pending(table).stage(new Registration(metadataFile, warehouse, before::tableIn));
  }

  @Override
  public FileImport.Added addFiles(FileImport files) {
    view.requireMain("add_files", "it changes how all branches read files without field ids");
    view().requireRef(files.table());
    return new Adoption(existing(files.table()), warehouse, files).stage();
  }

  @Override
  public MaintenanceReport maintain(
      Maintenance request, Map<String, String> summary, DoubleConsumer progress) {
    String branch = Chores.branch(request, view);
    PendingTable table = onBranch(request.table(), branch);
    return Chores.of(request, branch, table, catalog, warehouse).stage(summary, progress);
  }

  @Override
  public List<TableName> relocate() {
    view.requireMain("Relocating", "all branches share their tables' files");
    List<TableName> moved = new ArrayList<>();
    for (TableName table : view().allTables()) {
      if (warehouse.hasMoved(view().require(table))) {
        PendingTable pending = existing(table);
        new PathRewrite(pending, warehouse, new Sweep(pending, catalog, warehouse)).stage();
        moved.add(table);
      }
    }
    return moved;
  }

  @Override
  public PinnedView view() {
    Map<TableName, Optional<StoredTable>> drafts = new HashMap<>();
    unreadable.keySet().forEach(name -> drafts.put(name, Optional.empty()));
    tables.forEach((name, table) -> drafts.put(name, table.draft().table()));
    return drafts.isEmpty() ? view : view.with(drafts);
  }

  @Override
  public TableScan staged(TableName table) {
    String branch = requireNonNull(writtenBranches.get(table), "This table was not written");
    StoredTable draft = requireNonNull(tables.get(table)).draft().table().orElseThrow();
    return Scan.of(TableState.of(draft, new TableVersion.Named(branch)), scanner);
  }

  /** Where to stage edits of a table, which need not exist. */
  PendingTable pending(TableName table) {
    requireOpen();
    if (tables.isEmpty() && warehouse.hasCatalog()) {
      job.insist();
    }
    return tables.computeIfAbsent(
        table,
        name ->
            new PendingTable(name, view.find(name), warehouse, scanner, session, dataFiles, id));
  }

  /** Where to stage a write to a branch, which is started from this one if the table lacks it. */
  private PendingTable forked(TableName table, String branch) {
    requireWritable(branch);
    PendingTable pending = pending(table);
    // On main, earlier writes stay deferred.
    if (!branch.equals(MAIN) && !pending.draft().isOn(branch)) {
      pending
          .draft()
          .table()
          .flatMap(view.checkout()::refOf)
          .ifPresent(from -> pending.stage(new Fork(branch, true, from)));
    }
    return pending;
  }

  /** Where to stage edits of a branch of a table that must exist. */
  private PendingTable onBranch(TableName table, String branch) {
    requireWritable(branch);
    PendingTable pending = existing(table);
    return branch.equals(view.branch()) ? forked(table, branch) : pending;
  }

  private void requireWritable(String branch) {
    if (branch.equals(MAIN)) {
      view.requireMain("A change of main", "what is done there stays there until it is merged");
    } else if (branch.equals(view.branch()) && !view.checkout().isBranch()) {
      throw TarnException.invalid(
          "%1$s is a tag, which can only be read. `tarn branch NAME --from %1$s` starts a branch there."
              .formatted(branch));
    }
  }

  /** Where to stage edits of a table, which must exist. */
  private PendingTable existing(TableName table) {
    view().require(table);
    return pending(table);
  }

  @Override
  public void note(String name, String text) {
    requireOpen();
    notes.put(name, text);
  }

  @Override
  public List<TableChange> commit() {
    requireOpen();
    ended = true;
    if (tables.isEmpty() && refs.isEmpty() && unreadable.isEmpty() && notes.isEmpty()) {
      return List.of();
    }
    new Commit(
            catalog,
            warehouse,
            session.cancellation(),
            dataFiles,
            tables,
            List.copyOf(unreadable.values()),
            refs,
            notes)
        .run();
    job.insist();
    isCommitted = true;
    tables.values().forEach(PendingTable::committed);
    return writes.stream().map(Supplier::get).toList();
  }

  @Override
  public void close() {
    ended = true;
    List.copyOf(tables.values()).reversed().forEach(table -> table.metadataFiles().discard());
    dataFiles.discard();
    job.close();
    tables.values().forEach(PendingTable::end);
  }

  private void requireOpen() {
    if (ended) {
      throw new IllegalStateException("The transaction has ended");
    }
  }
}
