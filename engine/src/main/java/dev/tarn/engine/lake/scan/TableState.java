package dev.tarn.engine.lake.scan;

import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.schema.BranchDefinition;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table at one moment, and the schema to read them with.
 *
 * @param snapshot empty if the table has none, or if an uncommitted overwrite replaces it
 * @param uncommitted files that a transaction adds to those of the snapshot
 */
public record TableState(
    TableName name,
    TableMetadata metadata,
    TableIO io,
    Schema schema,
    Optional<Snapshot> snapshot,
    List<DataFile> uncommitted) {

  /**
   * Finds a version. The head of a branch has the branch's definition; any other has its own
   * schema.
   */
  public static TableState of(StoredTable table, TableVersion version) {
    TableMetadata metadata = table.metadata();
    return switch (version) {
      case TableVersion.Current _ -> state(table, metadata.currentSnapshot(), true);
      case TableVersion.Named(String name) -> named(table, name);
      case TableVersion.At(Instant time) -> state(table, at(table, time), false);
    };
  }

  /** The same rows, with the columns of another of the table's schemas. */
  TableState readAs(Schema other) {
    return new TableState(name, metadata, io, other, snapshot, uncommitted);
  }

  /** The exact number of rows, where the snapshot's summary gives it. */
  public OptionalLong rowCount() {
    long added = uncommitted.stream().mapToLong(DataFile::recordCount).sum();
    if (snapshot.isEmpty()) {
      return OptionalLong.of(added);
    }
    Map<String, String> summary = Manifests.summary(snapshot.get());
    String total = summary.get(SnapshotSummary.TOTAL_RECORDS_PROP);
    return total != null && "0".equals(summary.get(SnapshotSummary.TOTAL_DELETE_FILES_PROP))
        ? OptionalLong.of(Long.parseLong(total) + added)
        : OptionalLong.empty();
  }

  /** The data files that may hold rows that pass {@code filter}, oldest first. */
  List<PlannedFile> files(RowFilter filter, Manifests manifests) {
    return files(filter, manifests, _ -> true);
  }

  /** As above, from some of the manifests. */
  List<PlannedFile> files(RowFilter filter, Manifests manifests, Predicate<ManifestFile> wanted) {
    return read(filter, wanted, (manifest, spec) -> manifests.files(manifest, io, spec));
  }

  /**
   * The files that the snapshot added, if it is an append. No delete reaches them, and it may also
   * have merged older manifests.
   */
  List<PlannedFile> appended(RowFilter filter, Manifests manifests) {
    long sequence = snapshot.orElseThrow().sequenceNumber();
    return read(
        filter,
        own -> own.sequenceNumber() == sequence && own.hasAddedFiles(),
        (manifest, spec) ->
            manifests.files(manifest, io, spec).stream()
                .filter(file -> Objects.equals(file.fileSequenceNumber(), sequence))
                .toList());
  }

  /** All data files, without their columns' statistics, which take most of the time and memory. */
  List<PlannedFile> outline(Manifests manifests) {
    return read(
        RowFilter.ANY,
        _ -> true,
        (manifest, spec) ->
            manifest.content() == ManifestContent.DATA
                ? Manifests.outline(manifest, metadata, io)
                : manifests.files(manifest, io, spec));
  }

  private List<PlannedFile> read(
      RowFilter filter,
      Predicate<ManifestFile> wanted,
      BiFunction<ManifestFile, PartitionSpec, List<ContentFile<?>>> reader) {
    Pruning pruning = new Pruning(metadata, schema, filter);
    Map<Integer, PartitionSpec> specs = new HashMap<>();
    List<DataFile> files = new ArrayList<>();
    List<DeleteFile> deletes = new ArrayList<>();
    for (ManifestFile manifest : snapshot.map(found -> Manifests.of(found, io)).orElse(List.of())) {
      if ((manifest.hasAddedFiles() || manifest.hasExistingFiles())
          && wanted.test(manifest)
          && pruning.keeps(manifest)) {
        PartitionSpec spec = specs.computeIfAbsent(manifest.partitionSpecId(), pruning::spec);
        for (ContentFile<?> file : reader.apply(manifest, spec)) {
          if (file instanceof DataFile data) {
            files.add(data);
          } else if (pruning.keeps(file)) {
            deletes.add((DeleteFile) file);
          }
        }
      }
    }
    files.sort(
        Comparator.comparing(DataFile::dataSequenceNumber).thenComparing(DataFile::location));
    files.addAll(uncommitted);
    DeleteIndex index = new DeleteIndex(metadata, deletes);
    return files.stream().filter(pruning::keeps).map(index::plan).toList();
  }

  private static TableState named(StoredTable table, String name) {
    TableMetadata metadata = table.metadata();
    if (name.equals(SnapshotRef.MAIN_BRANCH)) {
      return of(table, TableVersion.CURRENT);
    }
    SnapshotRef ref = metadata.ref(name);
    if (ref != null) {
      return ref.isBranch()
          ? state(
              table.with(BranchDefinition.of(metadata, name)),
              metadata.snapshot(ref.snapshotId()),
              true)
          : state(table, metadata.snapshot(ref.snapshotId()), false);
    }
    for (Snapshot snapshot : metadata.snapshots()) {
      if (Long.toString(snapshot.snapshotId()).equals(name)) {
        return state(table, snapshot, false);
      }
    }
    throw TarnException.invalid(
        name.matches("-?\\d+")
            ? "%s has no snapshot %s. %s.snapshots lists those it has."
                .formatted(table.name(), name, table.name())
            : "%s has no branch or tag %s.%s"
                .formatted(table.name(), name, Spelling.hint(name, metadata.refs().keySet())));
  }

  private static Snapshot at(StoredTable table, Instant time) {
    List<HistoryEntry> log = table.metadata().snapshotLog();
    for (HistoryEntry entry : log.reversed()) {
      Snapshot snapshot = table.metadata().snapshot(entry.snapshotId());
      if (snapshot != null && !Instant.ofEpochMilli(entry.timestampMillis()).isAfter(time)) {
        return snapshot;
      }
    }
    throw TarnException.invalid(
        "%s has no snapshot as old as %s.".formatted(table.name(), time)
            + (log.isEmpty()
                ? ""
                : " Its oldest is from "
                    + Instant.ofEpochMilli(log.getFirst().timestampMillis())
                    + "."));
  }

  private static TableState state(StoredTable table, @Nullable Snapshot snapshot, boolean isHead) {
    TableMetadata metadata = table.metadata();
    Schema schema =
        isHead || snapshot == null || snapshot.schemaId() == null
            ? metadata.schema()
            : metadata.schemasById().getOrDefault(snapshot.schemaId(), metadata.schema());
    return new TableState(
        table.name(), metadata, table.io(), schema, Optional.ofNullable(snapshot), List.of());
  }
}
