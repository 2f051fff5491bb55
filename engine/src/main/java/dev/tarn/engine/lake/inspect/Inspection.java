package dev.tarn.engine.lake.inspect;

import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.PartitionTerm;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.ColumnStatistics;
import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.Manifest;
import dev.tarn.engine.table.MetadataFile;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.ScanPlanner;
import dev.tarn.engine.table.TableFiles;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotParser;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.relocated.com.google.common.base.Suppliers;
import org.jspecify.annotations.Nullable;

/** One table's files, read through a lake's caches. */
public final class Inspection implements TableFiles {
  private final TableName name;
  private final Supplier<StoredTable> table;
  private final Supplier<Specs> specs;
  private final Warehouse warehouse;
  private final Inspector caches;
  private final Scanner scanner;

  /** {@code table} is not asked until something is read. */
  public Inspection(
      TableName name,
      Supplier<StoredTable> table,
      Warehouse warehouse,
      Inspector caches,
      Scanner scanner) {
    this.name = name;
    this.table = Suppliers.memoize(table::get);
    this.specs = Suppliers.memoize(() -> new Specs(metadata()));
    this.warehouse = warehouse;
    this.caches = caches;
    this.scanner = scanner;
  }

  @Override
  public TableName table() {
    return name;
  }

  @Override
  public List<Map.Entry<String, String>> catalogRow() {
    Catalog.Entry row = table.get().entry();
    return List.of(
        Map.entry("catalog_name", "tarn"),
        Map.entry("table_namespace", row.namespace()),
        Map.entry("table_name", row.name()),
        Map.entry("metadata_location", row.metadata()));
  }

  @Override
  public List<MetadataFile> metadataFiles() {
    List<MetadataFile> files = new ArrayList<>();
    for (TableMetadata.MetadataLogEntry entry : metadata().previousFiles()) {
      files.add(new MetadataFile(entry.file(), Instant.ofEpochMilli(entry.timestampMillis())));
    }
    files.add(
        new MetadataFile(
            table.get().entry().metadata(), Instant.ofEpochMilli(metadata().lastUpdatedMillis())));
    return files;
  }

  @Override
  public Optional<Integer> introducing(long id) {
    Snapshot snapshot = snapshot(id);
    List<MetadataFile> files = metadataFiles();
    Instant time = Instant.ofEpochMilli(snapshot.timestampMillis());
    int first = 0;
    while (first < files.size() - 1 && files.get(first).writtenAt().isBefore(time)) {
      first++;
    }
    // The oldest in the log may have taken the snapshot over from one that the log has forgotten.
    MetadataFile file = files.get(first);
    boolean known =
        first > 0
            || file.writtenAt().equals(time)
            || FileEntry.nameOf(file.path()).matches("(00000-|v1\\.).*");
    return known ? Optional.of(first) : Optional.empty();
  }

  @Override
  public String manifestList(long snapshot) {
    return Objects.requireNonNullElse(snapshot(snapshot).manifestListLocation(), "");
  }

  @Override
  public List<Manifest> manifests(long id) {
    String key = metadata().uuid() + " " + id + " " + manifestList(id);

    return caches.lists.get(
        key,
        _ ->
            stored(id).reversed().stream()
                .sorted(Comparator.comparingLong(ManifestFile::sequenceNumber))
                .map(this::describe)
                .toList());
  }

  @Override
  public List<FileEntry> entries(Manifest manifest) {
    return caches.entries.get(
        new Inspector.Key(manifest.path(), manifest.sequence()), _ -> reader(manifest).entries());
  }

  @Override
  public List<ColumnStatistics> statistics(Manifest manifest, FileEntry entry) {
    return reader(manifest).statistics(entries(manifest).indexOf(entry));
  }

  @Override
  public List<Optional<ColumnStatistics>> statistics(Manifest manifest, String column) {
    return caches.columns.get(
        new Inspector.ColumnKey(manifest.path(), metadata().currentSchemaId(), column),
        _ -> reader(manifest).statistics(column));
  }

  @Override
  public List<String> partitioning(int spec) {
    return PartitionTerm.of(specs.get().spec(spec)).stream().map(PartitionTerm::toString).toList();
  }

  @Override
  public Optional<Long> sizeOnDisk(String path) {
    try {
      return Optional.of(Files.size(real(path)));
    } catch (IOException | TarnException unreachable) {
      return Optional.empty();
    }
  }

  @Override
  public String storedRows(FileEntry file) {
    return FileRows.stored(table.get().io(), file);
  }

  @Override
  public String hiddenRows(FileEntry delete, long snapshot) {
    TableVersion version = new TableVersion.Named(Long.toString(snapshot));
    return FileRows.hidden(TableState.of(table.get(), version), delete, scanner);
  }

  @Override
  public String json(MetadataFile file, int most) {
    if (sizeOnDisk(file.path()).isEmpty() && !file.path().equals(table.get().entry().metadata())) {
      throw TarnException.failed(
          FileEntry.nameOf(file.path())
              + " has been deleted. Readers need only the current metadata file.");
    }
    return MetadataText.of(real(file.path()), most);
  }

  @Override
  public ScanPlanner planner(RowFilter filter) {
    return new Explanation(this, table, scanner, filter);
  }

  /** A snapshot keeps its list for good once it has read it, so a copy of it does the reading. */
  List<ManifestFile> stored(long id) {
    return Manifests.of(
        SnapshotParser.fromJson(SnapshotParser.toJson(snapshot(id))), table.get().io());
  }

  private TableMetadata metadata() {
    return table.get().metadata();
  }

  private Path real(String path) {
    return path.equals(table.get().entry().metadata())
        ? warehouse.metadataFile(name, table.get().entry())
        : table.get().io().real(path);
  }

  private Snapshot snapshot(long id) {
    Snapshot snapshot = metadata().snapshot(id);
    if (snapshot == null) {
      throw TarnException.invalid(name + " has no snapshot " + id + ". It may have expired.");
    }
    return snapshot;
  }

  private EntryReader reader(Manifest manifest) {
    return new EntryReader(manifest, table.get().io(), specs.get());
  }

  private Manifest describe(ManifestFile file) {
    Manifest listed =
        describe(
            file,
            count(file.addedFilesCount(), file.addedRowsCount()),
            count(file.existingFilesCount(), file.existingRowsCount()),
            count(file.deletedFilesCount(), file.deletedRowsCount()));
    if (file.addedFilesCount() != null && file.addedRowsCount() != null) {
      return listed;
    }
    // Format 1 need not count.
    Map<FileEntry.Status, Manifest.Count> counts = new HashMap<>();
    for (FileEntry entry : entries(listed)) {
      counts.merge(entry.status(), new Manifest.Count(1, entry.rows()), Manifest.Count::plus);
    }
    return describe(
        file,
        counts.getOrDefault(FileEntry.Status.ADDED, Manifest.Count.NONE),
        counts.getOrDefault(FileEntry.Status.EXISTING, Manifest.Count.NONE),
        counts.getOrDefault(FileEntry.Status.DELETED, Manifest.Count.NONE));
  }

  private Manifest describe(
      ManifestFile file, Manifest.Count added, Manifest.Count existing, Manifest.Count deleted) {
    PartitionSpec spec = specs.get().spec(file.partitionSpecId());
    List<ManifestFile.PartitionFieldSummary> summaries =
        Objects.requireNonNullElse(file.partitions(), List.of());
    return new Manifest(
        file.path(),
        file.length(),
        file.content() == ManifestContent.DELETES,
        file.partitionSpecId(),
        file.sequenceNumber(),
        file.snapshotId() == null ? OptionalLong.empty() : OptionalLong.of(file.snapshotId()),
        added,
        existing,
        deleted,
        IntStream.range(0, summaries.size())
            .mapToObj(i -> Values.range(spec, i, summaries.get(i)))
            .toList());
  }

  private static Manifest.Count count(@Nullable Integer files, @Nullable Long rows) {
    return new Manifest.Count(
        Objects.requireNonNullElse(files, 0), Objects.requireNonNullElse(rows, 0L));
  }
}
