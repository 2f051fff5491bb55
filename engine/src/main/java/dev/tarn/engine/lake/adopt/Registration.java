package dev.tarn.engine.lake.adopt;

import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.io.RecordedFile;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.Edit;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.TableName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;

/**
 * Gives a name to the table that a metadata file describes. For a table outside the lake, the
 * catalog points to a copy of that one file, which also says where the table lies.
 *
 * @param occupant finds the lake's table that lies in a folder
 */
public record Registration(
    Path file, Warehouse warehouse, Function<Path, Optional<TableName>> occupant) implements Edit {
  @Override
  public void applyTo(Draft draft) {
    TableName name = draft.name();
    if (draft.table().isPresent()) {
      throw TarnException.invalid(name + " exists already. Drop it, or choose another name.");
    }
    TableMetadata metadata = read();
    Path folder = tableFolder();
    String recorded;
    if (warehouse.holds(folder)) {
      requireAbandoned(folder, metadata);
      recorded = TableIO.record(file);
    } else {
      TableIO own = draft.io();
      recorded = own.recorded("metadata/00000-" + UUID.randomUUID() + ".metadata.json");
      TableMetadataParser.write(warehouse.lyingIn(folder, metadata), own.newOutputFile(recorded));
    }
    Catalog.Entry entry = new Catalog.Entry(name.namespace(), name.name(), recorded);
    StoredTable table = warehouse.find(name, Map.of(name, entry)).orElseThrow();
    if (metadata.currentSnapshot() != null) {
      Manifests.of(table.metadata().currentSnapshot(), table.io());
    }
    draft.point(Optional.of(table));
  }

  /** Two tables in one folder would take each other's files for litter. */
  private void requireAbandoned(Path folder, TableMetadata metadata) {
    Optional<TableName> other = occupant.apply(folder);
    if (other.isPresent()) {
      throw TarnException.invalid(
          "%s is the folder of %s. Rename that table, or register a copy outside the lake."
              .formatted(folder, other.get()));
    }
    if (!warehouse.isPlaceOf(metadata, folder)) {
      throw TarnException.invalid(
          "%s lies in the lake, but was not written there. Move it out, and register it there."
              .formatted(folder));
    }
  }

  private TableMetadata read() {
    if (!Files.isRegularFile(file)) {
      throw TarnException.invalid(
          "There is no file %s. Name the newest .metadata.json file in the table's metadata folder."
              .formatted(file));
    }
    try {
      return TableMetadataParser.read(new RecordedFile(TableIO.record(file), file));
    } catch (RuntimeException e) {
      throw TarnException.invalid(
          "%s is not the metadata of an Iceberg table that Tarn can read (%s)."
              .formatted(file, String.valueOf(e.getMessage()).lines().findFirst().orElse("")));
    }
  }

  private Path tableFolder() {
    Path metadata = file.getParent();
    Path folder = metadata == null || !metadata.endsWith("metadata") ? null : metadata.getParent();
    if (folder == null) {
      throw TarnException.invalid(
          "%s is not in a folder named metadata, so the table's files cannot be found from it."
              .formatted(file));
    }
    return folder;
  }
}
