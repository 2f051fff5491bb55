package dev.tarn.engine.lake.write;

import static dev.tarn.engine.table.TableVersion.MAIN;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.DraftOperations;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.io.NewFiles;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.schema.BranchDefinition;
import dev.tarn.engine.lake.schema.WritePlan;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableWrite;
import dev.tarn.engine.table.TopicMarks;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.RewriteManifests;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.MoreExecutors;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** A table as a transaction's edits leave it. Nobody else sees it before the commit. */
public final class Draft {
  private static final Pattern VERSION = Pattern.compile("/(\\d{1,9})-[^/]*$");

  /** In a table's entry, in place of a metadata file that is yet to be written. */
  private static final String UNWRITTEN = "";

  private final TableName name;
  private final Optional<StoredTable> began;
  private final Optional<StoredTable> latest;
  private final Warehouse warehouse;
  private final String commitId;
  private final NewFiles files = new NewFiles();
  private Optional<StoredTable> table;

  /** Where the table goes if it is new. Chosen once, since others' files can change the choice. */
  private @Nullable TableIO fresh;

  Draft(
      TableName name,
      Optional<StoredTable> began,
      Optional<StoredTable> latest,
      Warehouse warehouse,
      String commitId) {
    this.commitId = commitId;
    this.name = name;
    this.began = began;
    this.latest = latest;
    this.warehouse = warehouse;
    this.table = latest;
  }

  public TableName name() {
    return name;
  }

  /** The table as the transaction first saw it. */
  public Optional<StoredTable> began() {
    return began;
  }

  /** The table as others have left it, without this transaction's edits. */
  public Optional<StoredTable> latest() {
    return latest;
  }

  /** The table with the edits so far; empty if there is none. */
  public Optional<StoredTable> table() {
    return table;
  }

  public TableMetadata metadata() {
    return table.orElseThrow().metadata();
  }

  /** The table with a branch's columns, partitioning and properties. Never {@link #set} this. */
  public TableMetadata metadata(String branch) {
    return BranchDefinition.of(metadata(), branch);
  }

  /** Whether there is a table, and it is on this branch. */
  public boolean isOn(String branch) {
    return table.filter(found -> found.isOn(branch)).isPresent();
  }

  /** Plans a write to a branch, which creates the table there if need be. */
  public WritePlan plan(String branch, TableWrite write, List<Column> input) {
    return BranchDefinition.plan(
        table.map(StoredTable::metadata), branch, io().location(), write, input);
  }

  /** Writes metadata files, which are deleted unless this very draft is committed. */
  public TableIO io() {
    if (table.isPresent()) {
      return warehouse.destination(name, table).writingTo(files);
    }
    if (fresh == null) {
      fresh = warehouse.destination(name, table).writingTo(files);
    }
    return fresh;
  }

  /** Gives the table other metadata, creating it if need be. */
  public void set(TableMetadata metadata) {
    if (table.isEmpty() || !metadata.equals(metadata())) {
      Catalog.Entry unwritten = new Catalog.Entry(name.namespace(), name.name(), UNWRITTEN);
      table = Optional.of(new StoredTable(name, unwritten, metadata, io()));
    }
  }

  /** Makes the name stand for another table, or for none. */
  public void point(Optional<StoredTable> other) {
    table = other;
    fresh = null;
  }

  /** Runs Iceberg's operations on the draft, and keeps what they commit. */
  public void update(Consumer<Table> work) {
    DraftOperations operations = new DraftOperations(metadata(), io());
    work.accept(operations.table(name));
    set(operations.current());
  }

  /** Commits the snapshot that {@code build} sets up to a branch, and returns the branch's head. */
  public Snapshot commit(String branch, Function<Table, SnapshotUpdate<?>> build) {
    requireBranch(branch);
    return commit(branch, metadata(branch), build);
  }

  /**
   * As above, and gives the table a definition on that branch alone. If the table is not on the
   * branch, the snapshot is its first there.
   *
   * @param definition derived from {@link #metadata(String)}, or else that of a new table
   */
  public Snapshot commit(
      String branch, TableMetadata definition, Function<Table, SnapshotUpdate<?>> build) {
    if (isOn(branch)) {
      requireBranch(branch);
    } else if (head(began, branch).isPresent() && head(latest, branch).isEmpty()) {
      throw conflict("dropped its branch " + branch, "Create the branch again.");
    }
    TableIO io = io();
    Optional<Snapshot> parent = head(table, branch);
    // A damaged list of manifests must not become the parent of a sound one.
    parent.ifPresent(
        head ->
            Manifests.of(head, io)
                .forEach(manifest -> io.intact(manifest.path(), manifest.length())));
    boolean isMain = branch.equals(MAIN);
    Optional<TableMetadata> main =
        table.filter(found -> found.isOn(MAIN)).map(StoredTable::metadata);
    // Iceberg would start a new branch from main.
    boolean isRoot = parent.isEmpty() && definition.currentSnapshot() != null;
    DraftOperations operations =
        new DraftOperations(
            isRoot ? TableMetadata.buildFrom(definition).removeRef(MAIN).build() : definition, io);
    SnapshotUpdate<?> update = build.apply(operations.table(name));
    update.set(SnapshotInfo.COMMIT, commitId);
    Optional<TopicMarks> topic = TopicMarks.of(line(table, branch));
    boolean keepsRows = update instanceof RewriteFiles || update instanceof RewriteManifests;
    topic.filter(_ -> keepsRows).ifPresent(marks -> marks.summary(marks).forEach(update::set));
    if (!isMain) {
      BranchDefinition.marks(main, definition).forEach(update::set);
    }
    // Iceberg rewrites only main's manifests, so for that the branch stands in for main.
    boolean standsIn = update instanceof RewriteManifests;
    if (standsIn) {
      long head = parent.orElseThrow().snapshotId();
      operations.commit(
          definition, TableMetadata.buildFrom(definition).setBranchSnapshot(head, MAIN).build());
    } else {
      // Iceberg waits for its own threads in naps of 10 ms, longer than most commits take.
      ExecutorService inPlace = MoreExecutors.newDirectExecutorService();
      update.scanManifestsWith(inPlace);
      update.writeManifestsWith(inPlace, 1);
      update.toBranch(branch);
    }
    update.commit();
    TableMetadata next = operations.current();
    Snapshot snapshot = next.snapshot(next.ref(standsIn ? MAIN : branch).snapshotId());
    topic.ifPresent(marks -> marks.requireNext(name, StoredTable.describe(snapshot)));
    if (isRoot || standsIn) {
      next = TableMetadata.buildFrom(definition).setBranchSnapshot(snapshot, branch).build();
    }
    set(isMain ? BranchDefinition.adopt(main, next) : BranchDefinition.restore(main, next));
    return snapshot;
  }

  /**
   * Moves or creates a branch. Main takes on the definition that the snapshot had on its branch.
   */
  public void move(String branch, Snapshot snapshot) {
    TableMetadata definition =
        branch.equals(MAIN) ? BranchDefinition.promoted(metadata(), snapshot) : metadata();
    set(
        TableMetadata.buildFrom(definition)
            .setBranchSnapshot(snapshot.snapshotId(), branch)
            .build());
  }

  /** Throws unless the table has this branch. It has main even before its first snapshot. */
  public void requireBranch(String branch) {
    SnapshotRef ref = metadata().ref(branch);
    if (ref == null ? !isOn(branch) : ref.isTag()) {
      throw TarnException.invalid(
          ref == null
              ? "%s has no branch %s.%s"
                  .formatted(name, branch, Spelling.hint(branch, metadata().refs().keySet()))
              : "%s is a tag of %s, not a branch.".formatted(branch, name));
    }
  }

  /** Throws a conflict if another writer has committed anything since the transaction began. */
  public void requireUntouched() {
    if (!latest.map(StoredTable::entry).equals(began.map(StoredTable::entry))) {
      throw conflict("committed to it", "Look at the table before you run again.");
    }
  }

  /** Whether another writer has moved a branch or tag since the transaction began. */
  public boolean hasMoved(String ref) {
    return !head(latest, ref)
        .map(Snapshot::snapshotId)
        .equals(head(began, ref).map(Snapshot::snapshotId));
  }

  /**
   * Throws a conflict if another writer has moved a branch or tag since the transaction began,
   * other than by maintenance that changes no row.
   *
   * @param doing what this edit does, such as "overwriting"
   */
  public void requireUnmoved(String ref, String doing) {
    if (hasMoved(ref) && !wasOnlyRewritten(ref)) {
      Optional<Long> head = head(latest, ref).map(Snapshot::snapshotId);
      throw conflict(
          "committed %s to %s, which %s would discard unseen"
              .formatted(
                  head.map(id -> "snapshot " + id).orElse("a change"),
                  ref.equals(SnapshotRef.MAIN_BRANCH) ? "it" : "its " + ref,
                  doing),
          "Run again to change the table as it is now.");
    }
  }

  private boolean wasOnlyRewritten(String ref) {
    Optional<Snapshot> now = head(latest, ref);
    Optional<Long> then = head(began, ref).map(Snapshot::snapshotId);
    while (now.filter(found -> DataOperations.REPLACE.equals(found.operation())).isPresent()) {
      Optional<Long> parent = now.map(Snapshot::parentId);
      if (parent.isPresent() && parent.equals(then)) {
        return true;
      }
      now = parent.map(id -> latest.orElseThrow().metadata().snapshot(id));
    }
    return false;
  }

  /** Throws a conflict if another writer has changed the columns since the transaction began. */
  public void requireSameColumns(String branch) {
    Function<StoredTable, Types.StructType> columns =
        stored -> BranchDefinition.of(stored.metadata(), branch).schema().asStruct();
    if (!latest.map(columns).equals(began.map(columns))) {
      throw conflict("changed its columns", "Run again to change the table as it is now.");
    }
  }

  /**
   * Throws a conflict if another writer has added a schema, a partition spec or a sort order, or
   * gone back to an earlier one. The ids of this transaction's own may then mean something else.
   */
  public void requireSameDefinition() {
    requireSameColumns(MAIN);
    Function<TableMetadata, List<?>> layout =
        metadata ->
            List.of(
                metadata.lastColumnId(),
                metadata.specs(),
                metadata.defaultSpecId(),
                metadata.sortOrders(),
                metadata.defaultSortOrderId());
    if (!latest
        .map(StoredTable::metadata)
        .map(layout)
        .equals(began.map(StoredTable::metadata).map(layout))) {
      throw conflict("altered it", "Run again to change the table as it is now.");
    }
  }

  /** The error for another writer's {@code deed}, such as "dropped it". */
  public TarnException conflict(String deed, String remedy) {
    return TarnException.failed(
        "Conflict: while %s was being written, another writer %s. No table was changed. %s"
            .formatted(name, deed, remedy));
  }

  /** The snapshot that a branch or tag points to. */
  public static Optional<Snapshot> head(Optional<StoredTable> table, String ref) {
    return table
        .map(StoredTable::metadata)
        .flatMap(
            metadata ->
                Optional.ofNullable(metadata.ref(ref))
                    .map(found -> metadata.snapshot(found.snapshotId())));
  }

  /** The snapshots that lead to the head of a branch, newest first, each read when it is needed. */
  public static Stream<SnapshotInfo> line(Optional<StoredTable> table, String ref) {
    return Stream.iterate(
            head(table, ref),
            Optional::isPresent,
            last ->
                last.map(Snapshot::parentId).map(id -> table.orElseThrow().metadata().snapshot(id)))
        .map(snapshot -> StoredTable.describe(snapshot.orElseThrow()));
  }

  NewFiles files() {
    return files;
  }

  /** Writes the metadata file, unless there is one, and returns the swap that makes it current. */
  Catalog.Swap seal() {
    Optional<Catalog.Entry> expected = latest.map(StoredTable::entry);
    if (table.filter(stored -> stored.entry().metadata().equals(UNWRITTEN)).isPresent()) {
      TableIO io = io();
      String file =
          io.recorded(
              String.format(
                  Locale.ROOT,
                  "metadata/%05d-%s.metadata.json",
                  nextVersion(expected),
                  UUID.randomUUID()));
      TableMetadataParser.write(metadata(), io.newOutputFile(file));
      point(
          Optional.of(
              new StoredTable(
                  name, new Catalog.Entry(name.namespace(), name.name(), file), metadata(), io)));
    }
    return new Catalog.Swap(name, expected, table.map(stored -> stored.entry().metadata()));
  }

  /** Iceberg's catalogs number a table's metadata files, at the start of their names. */
  private static int nextVersion(Optional<Catalog.Entry> entry) {
    return entry
        .map(found -> VERSION.matcher(found.metadata()))
        .filter(Matcher::find)
        .map(version -> Integer.parseInt(version.group(1)) + 1)
        .orElse(0);
  }
}
