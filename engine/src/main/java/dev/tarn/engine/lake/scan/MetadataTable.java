package dev.tarn.engine.lake.scan;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.catalog.DraftOperations;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.schema.BranchDefinition;
import dev.tarn.engine.lake.schema.TypeMapping;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataTableType;
import org.apache.iceberg.MetadataTableUtils;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.CloseableIterable;

/** One of Iceberg's metadata tables, such as {@code snapshots}, as constant SQL. */
public final class MetadataTable {
  private static final Set<MetadataTableType> OF_WHOLE_TABLE =
      Set.of(
          MetadataTableType.SNAPSHOTS,
          MetadataTableType.HISTORY,
          MetadataTableType.REFS,
          MetadataTableType.METADATA_LOG_ENTRIES);

  /** The names of them all, in order. That of position deletes is not read from metadata. */
  public static final List<String> KINDS =
      Stream.of(MetadataTableType.values())
          .filter(type -> type != MetadataTableType.POSITION_DELETES)
          .map(type -> Sql.fold(type.name()))
          .sorted()
          .toList();

  private final StoredTable stored;
  private final MetadataTableType type;
  private final Table table;

  /**
   * Finds a metadata table by its name, in any case. What is current in it is the head of {@code
   * ref}.
   */
  public MetadataTable(StoredTable whole, String ref, String kind) {
    StoredTable stored = whole;
    if (!KINDS.contains(Sql.fold(kind))) {
      throw TarnException.invalid(
          "%s has no metadata table %s.%s"
              .formatted(stored.name(), kind, Spelling.hint(kind, KINDS)));
    }
    MetadataTableType found = MetadataTableType.valueOf(kind.toUpperCase(Locale.ROOT));
    SnapshotRef head = whole.metadata().ref(ref);
    if (head != null && !OF_WHOLE_TABLE.contains(found)) {
      stored =
          whole.with(
              TableMetadata.buildFrom(BranchDefinition.of(whole.metadata(), ref))
                  .setBranchSnapshot(head.snapshotId(), SnapshotRef.MAIN_BRANCH)
                  .build());
    }
    this.stored = stored;
    this.type = found;
    this.table =
        MetadataTableUtils.createMetadataTableInstance(
            new DraftOperations(stored.metadata(), stored.io()).table(stored.name()), found);
  }

  public List<Column> columns() {
    return TypeMapping.columns(table.schema().asStruct());
  }

  public String sql() {
    checkManifests();
    ConstantRows rows = new ConstantRows(table.schema().asStruct());
    try (CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
      for (FileScanTask task : tasks) {
        try (CloseableIterable<StructLike> values = task.asDataTask().rows()) {
          values.forEach(rows::add);
        }
      }
    } catch (IOException | RuntimeException e) {
      throw TarnException.failed(
          "Cannot read the metadata of " + stored.name() + ": " + e.getMessage(), e);
    }
    return rows.sql();
  }

  /** Iceberg's own readers would take a manifest that is cut short for a shorter one. */
  private void checkManifests() {
    TableMetadata metadata = stored.metadata();
    List<Snapshot> snapshots =
        switch (type) {
          case SNAPSHOTS, HISTORY, REFS, METADATA_LOG_ENTRIES -> List.of();
          case ALL_DATA_FILES, ALL_DELETE_FILES, ALL_FILES, ALL_MANIFESTS, ALL_ENTRIES ->
              metadata.snapshots();
          default -> Stream.ofNullable(metadata.currentSnapshot()).toList();
        };
    snapshots.stream()
        .flatMap(snapshot -> Manifests.of(snapshot, stored.io()).stream())
        .distinct()
        .forEach(manifest -> stored.io().intact(manifest.path(), manifest.length()));
  }
}
