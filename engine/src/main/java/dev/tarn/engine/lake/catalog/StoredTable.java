package dev.tarn.engine.lake.catalog;

import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.schema.BranchDefinition;
import dev.tarn.engine.lake.schema.PartitionTerm;
import dev.tarn.engine.lake.schema.Settings;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;

/** A table as one metadata file describes it, and the way to its files. */
public record StoredTable(TableName name, Catalog.Entry entry, TableMetadata metadata, TableIO io) {
  /** Whether the table is on a branch, or has a tag. */
  public boolean isOn(String ref) {
    return BranchDefinition.isOn(metadata, ref);
  }

  /** The same table with other metadata, which is not stored. */
  public StoredTable with(TableMetadata other) {
    return new StoredTable(name, entry, other, io);
  }

  /** The table with a branch's definition, and with its head as the current snapshot. */
  public TableInfo describe(String branch) {
    return with(BranchDefinition.of(metadata, branch))
        .describe(Optional.ofNullable(metadata.ref(branch)).map(SnapshotRef::snapshotId));
  }

  public TableInfo describe() {
    return describe(TableVersion.MAIN);
  }

  private TableInfo describe(Optional<Long> current) {
    Map<String, String> properties = new TreeMap<>(metadata.properties());
    properties.keySet().removeIf(key -> key.startsWith(Settings.INTERNAL));
    return new TableInfo(
        name,
        metadata.formatVersion(),
        TypeMapping.columns(metadata.schema().asStruct()),
        PartitionTerm.of(metadata.spec()).stream().map(PartitionTerm::toString).toList(),
        properties,
        metadata.snapshots().stream()
            .sorted(
                Comparator.comparingLong(Snapshot::sequenceNumber)
                    .thenComparingLong(Snapshot::timestampMillis))
            .map(StoredTable::describe)
            .toList(),
        current.map(OptionalLong::of).orElseGet(OptionalLong::empty),
        new TreeMap<>(metadata.refs())
            .entrySet().stream()
                .map(
                    ref ->
                        new TableInfo.Ref(
                            ref.getKey(), ref.getValue().isBranch(), ref.getValue().snapshotId()))
                .toList(),
        metadata.snapshotLog().stream()
            .map(
                entry ->
                    new TableInfo.Move(
                        Instant.ofEpochMilli(entry.timestampMillis()), entry.snapshotId()))
            .toList());
  }

  public static SnapshotInfo describe(Snapshot snapshot) {
    Long parent = snapshot.parentId();
    return new SnapshotInfo(
        snapshot.snapshotId(),
        parent == null ? OptionalLong.empty() : OptionalLong.of(parent),
        Instant.ofEpochMilli(snapshot.timestampMillis()),
        Objects.requireNonNullElse(snapshot.operation(), ""),
        Objects.requireNonNullElse(snapshot.summary(), Map.of()));
  }
}
