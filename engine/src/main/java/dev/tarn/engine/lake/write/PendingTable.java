package dev.tarn.engine.lake.write;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.DraftOperations;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.io.NewFiles;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.lake.schema.WritePlan;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableWrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.expressions.Expressions;

/**
 * What a transaction has written to one table, and how that applies to the table's latest state.
 */
public final class PendingTable {
  private static final Pattern VERSION = Pattern.compile("/(\\d{1,9})-[^/]*$");

  private final TableName name;
  private final Optional<StoredTable> base;
  private final Warehouse warehouse;
  private final Scanner scanner;
  private final Session session;
  private final NewFiles dataFiles;
  private final List<Write> writes = new ArrayList<>();

  /**
   * A table's next metadata file, written but not yet current.
   *
   * @param changes one for each write, in order
   */
  public record Prepared(Catalog.Swap swap, List<TableChange> changes) {}

  private record Write(
      TableWrite request,
      List<Column> input,
      Map<String, String> summary,
      WritePlan plan,
      TableIO io,
      List<DataFile> files) {
    long rows() {
      return files.stream().mapToLong(DataFile::recordCount).sum();
    }

    boolean overwrites() {
      return request.mode() == TableWrite.Mode.OVERWRITE;
    }
  }

  /**
   * Starts with no writes.
   *
   * @param base the table as the transaction's view has it; empty if it had none
   */
  public PendingTable(
      TableName name,
      Optional<StoredTable> base,
      Warehouse warehouse,
      Scanner scanner,
      Session session,
      NewFiles dataFiles) {
    this.name = name;
    this.base = base;
    this.warehouse = warehouse;
    this.scanner = scanner;
    this.session = session;
    this.dataFiles = dataFiles;
  }

  /** Writes a query's rows as data files, and returns their number. */
  public long write(
      TableWrite request, List<Column> input, String query, Map<String, String> summary) {
    TableIO io = warehouse.destination(name, base);
    Optional<TableMetadata> before =
        writes.isEmpty()
            ? base.map(StoredTable::metadata)
            : Optional.of(writes.getLast().plan().metadata());
    WritePlan plan = WritePlan.of(before, io.location(), request, input);
    List<DataFile> files = new DataWriter(session, plan, io, dataFiles).write(query);
    writes.add(new Write(request, input, Map.copyOf(summary), plan, io, files));
    return writes.getLast().rows();
  }

  /** The table as it would be if nobody else committed first. */
  public TableState staged() {
    Optional<Snapshot> snapshot = base.map(table -> table.metadata().currentSnapshot());
    List<DataFile> files = new ArrayList<>();
    for (Write write : writes) {
      if (write.overwrites()) {
        snapshot = Optional.empty();
        files.clear();
      }
      files.addAll(write.files());
    }
    return state(writes.getLast(), snapshot, files);
  }

  /**
   * Applies the writes to the table as it is now, and writes the metadata that results.
   *
   * @param metadataFiles takes the files that are of use to this attempt alone
   * @throws TarnException if what others have committed since conflicts with the writes
   */
  public Prepared prepare(Optional<StoredTable> current, NewFiles metadataFiles) {
    checkConflicts(current);
    TableIO io = warehouse.destination(name, current).writingTo(metadataFiles);
    Optional<TableMetadata> metadata = current.map(StoredTable::metadata);
    // A damaged list of manifests must not become the parent of a sound one.
    metadata
        .map(TableMetadata::currentSnapshot)
        .ifPresent(
            head ->
                Manifests.of(head, io)
                    .forEach(manifest -> io.intact(manifest.path(), manifest.length())));
    List<TableChange> changes = new ArrayList<>();
    for (int i = 0; i < writes.size(); i++) {
      Write write = rebased(writes.get(i), metadata, io);
      writes.set(i, write);
      TableMetadata next = withSnapshot(write, io);
      changes.add(
          new TableChange(
              name,
              write.request().mode(),
              next.currentSnapshot().snapshotId(),
              write.rows(),
              write.files().size()));
      metadata = Optional.of(next);
    }
    Optional<Catalog.Entry> expected = current.map(StoredTable::entry);
    String file =
        io.recorded(
            String.format(
                Locale.ROOT,
                "metadata/%05d-%s.metadata.json",
                nextVersion(expected),
                UUID.randomUUID()));
    TableMetadataParser.write(metadata.orElseThrow(), io.newOutputFile(file));
    return new Prepared(new Catalog.Swap(name, expected, file), changes);
  }

  private void checkConflicts(Optional<StoredTable> current) {
    if (base.isPresent()
        && !current
            .map(table -> String.valueOf(table.metadata().uuid()))
            .equals(base.map(table -> String.valueOf(table.metadata().uuid())))) {
      throw conflict("dropped it", "Run again to write it anew.");
    }
    Optional<Long> head = head(current);
    if (!head.equals(head(base)) && writes.stream().anyMatch(Write::overwrites)) {
      throw conflict(
          "committed "
              + head.map(id -> "snapshot " + id).orElse("a change")
              + " to it, which overwriting would discard unseen",
          "Run again to overwrite the table as it is now.");
    }
  }

  private static Optional<Long> head(Optional<StoredTable> table) {
    return table.map(stored -> stored.metadata().currentSnapshot()).map(Snapshot::snapshotId);
  }

  private TarnException conflict(String deed, String remedy) {
    return TarnException.failed(
        "Conflict: while %s was being written, another writer %s. No table was changed. %s"
            .formatted(name, deed, remedy));
  }

  /**
   * Plans a write again. If others have changed the columns or the partitioning meanwhile, its
   * files may carry ids that now mean something else, so their rows are written again.
   */
  private Write rebased(Write write, Optional<TableMetadata> metadata, TableIO io) {
    WritePlan plan;
    try {
      plan = WritePlan.of(metadata, io.location(), write.request(), write.input());
    } catch (TarnException misfit) {
      throw conflict("changed it", misfit.getMessage());
    }
    List<DataFile> files = write.files();
    if (!plan.writesSameFilesAs(write.plan())) {
      TableState written = state(write, Optional.empty(), files);
      List<Column> columns =
          TypeMapping.columns(written.schema().asStruct()).stream()
              .filter(column -> Column.find(write.input(), column.name()).isPresent())
              .toList();
      WritePlan rewrite = plan.from(name, columns);
      files =
          new DataWriter(session, rewrite, io, dataFiles)
              .write(scanner.sql(written, RowFilter.ANY));
      write.files().forEach(file -> dataFiles.discard(write.io().real(file.location())));
    }
    return new Write(write.request(), write.input(), write.summary(), plan, io, files);
  }

  private TableMetadata withSnapshot(Write write, TableIO io) {
    DraftOperations draft = new DraftOperations(write.plan().metadata(), io);
    SnapshotUpdate<?> update;
    if (write.overwrites()) {
      OverwriteFiles overwrite =
          draft.table(name).newOverwrite().overwriteByRowFilter(Expressions.alwaysTrue());
      write.files().forEach(overwrite::addFile);
      update = overwrite;
    } else {
      AppendFiles append = draft.table(name).newAppend();
      write.files().forEach(append::appendFile);
      update = append;
    }
    write.summary().forEach(update::set);
    update.commit();
    return draft.current();
  }

  private TableState state(Write write, Optional<Snapshot> snapshot, List<DataFile> files) {
    TableMetadata metadata = write.plan().metadata();
    return new TableState(name, metadata, write.io(), metadata.schema(), snapshot, files);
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
