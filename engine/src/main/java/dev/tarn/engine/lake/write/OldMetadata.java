package dev.tarn.engine.lake.write;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.io.NewFiles;
import dev.tarn.engine.lake.io.TableIO;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;

/** Deletes the metadata files that a commit has pushed out of the table's log. */
final class OldMetadata {
  private OldMetadata() {}

  static void delete(StoredTable before, StoredTable after, Warehouse warehouse) {
    TableMetadata metadata = after.metadata();
    if (!Objects.equals(before.metadata().uuid(), metadata.uuid())
        || !metadata.propertyAsBoolean(TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, true)
        || !metadata.propertyAsBoolean(TableProperties.GC_ENABLED, true)) {
      return;
    }
    Set<TableMetadata.MetadataLogEntry> logged = new HashSet<>(metadata.previousFiles());
    TableIO io = before.io();
    before.metadata().previousFiles().stream()
        .filter(entry -> !logged.contains(entry))
        .flatMap(entry -> io.own(entry.file()).stream())
        .filter(file -> warehouse.reallyHolds(io.folder(), requireNonNull(file.getParent())))
        .forEach(NewFiles::delete);
  }
}
