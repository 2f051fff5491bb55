package dev.tarn.engine.lake.catalog;

import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.schema.PartitionTerm;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import java.time.Instant;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;

/** A table as one metadata file describes it, and the way to its files. */
public record StoredTable(TableName name, Catalog.Entry entry, TableMetadata metadata, TableIO io) {
  public TableInfo describe() {
    Snapshot current = metadata.currentSnapshot();
    return new TableInfo(
        name,
        metadata.formatVersion(),
        TypeMapping.columns(metadata.schema().asStruct()),
        PartitionTerm.of(metadata.spec()).stream().map(PartitionTerm::toString).toList(),
        new TreeMap<>(metadata.properties()),
        metadata.snapshots().stream()
            .sorted(
                Comparator.comparingLong(Snapshot::sequenceNumber)
                    .thenComparingLong(Snapshot::timestampMillis))
            .map(StoredTable::describe)
            .toList(),
        current == null ? OptionalLong.empty() : OptionalLong.of(current.snapshotId()),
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

  private static SnapshotInfo describe(Snapshot snapshot) {
    Long parent = snapshot.parentId();
    return new SnapshotInfo(
        snapshot.snapshotId(),
        parent == null ? OptionalLong.empty() : OptionalLong.of(parent),
        Instant.ofEpochMilli(snapshot.timestampMillis()),
        Objects.requireNonNullElse(snapshot.operation(), ""),
        Objects.requireNonNullElse(snapshot.summary(), Map.of()));
  }
}
