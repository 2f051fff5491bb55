package dev.tarn.engine.lake.upkeep;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.MaintenanceReport.Kind;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.util.JsonUtil;

/**
 * Makes a moved table record where its files now lie, in every snapshot, so that other engines can
 * read it. Whatever holds a path is written anew, and the old goes after the commit.
 */
public final class PathRewrite {
  private final PendingTable table;
  private final Warehouse warehouse;
  private final Sweep sweep;
  private final StoredTable old;
  private final TableIO io;
  private final DeleteCopies deletes;
  private final Map<String, String> manifests = new HashMap<>();

  public PathRewrite(PendingTable table, Warehouse warehouse, Sweep sweep) {
    this.warehouse = warehouse;
    this.table = table;
    this.sweep = sweep;
    this.old = table.draft().table().orElseThrow();
    Path folder = old.io().folder();
    this.io = new TableIO(TableIO.record(folder), folder).writingTo(table.dataFiles());
    this.deletes = new DeleteCopies(table, old, io);
  }

  public void stage() {
    if (!warehouse.holds(io.folder())) {
      repoint();
      return;
    }
    TableMetadata moved = metadata();
    table.stage(
        draft -> {
          draft.requireUntouched();
          draft.point(Optional.of(new StoredTable(old.name(), old.entry(), old.metadata(), io)));
          draft.set(moved);
        });
    if (Retention.isCollectable(moved) && sweep.oldestJob().isEmpty()) {
      deletes.originals().forEach(file -> replaced(file, Kind.POSITION_DELETES));
      replaced(old.entry().metadata(), Kind.ORPHAN);
      sweep.deleteAfterCommit();
    }
  }

  /** A registered table is another's. Only the catalog's way to the lake's note of it can move. */
  private void repoint() {
    String file = TableIO.record(warehouse.metadataFile(old.name(), old.entry()));
    Catalog.Entry entry = new Catalog.Entry(old.entry().namespace(), old.entry().name(), file);
    table.stage(
        draft -> {
          draft.requireUntouched();
          draft.point(Optional.of(new StoredTable(old.name(), entry, old.metadata(), old.io())));
        });
  }

  private TableMetadata metadata() {
    Map<Long, String> lists = new HashMap<>();
    old.metadata().snapshots().forEach(this::copyDeletes);
    old.metadata()
        .snapshots()
        .forEach(snapshot -> lists.put(snapshot.snapshotId(), list(snapshot)));
    ObjectNode json =
        JsonUtil.parse(TableMetadataParser.toJson(old.metadata()), node -> (ObjectNode) node);
    json.put("location", io.location());
    // The earlier metadata files tell of the old place.
    json.remove("metadata-log");
    for (JsonNode snapshot : json.path("snapshots")) {
      ((ObjectNode) snapshot)
          .put("manifest-list", lists.get(snapshot.path("snapshot-id").asLong()));
    }
    for (JsonNode statistics : json.findParents("statistics-path")) {
      ((ObjectNode) statistics)
          .put("statistics-path", old.io().relocated(statistics.path("statistics-path").asText()));
    }
    return TableMetadataParser.fromJson(json);
  }

  private void copyDeletes(Snapshot snapshot) {
    if (snapshot.manifestListLocation() == null) {
      throw TarnException.invalid(
          "Snapshot %s of %s is too old to have a manifest list. Expire it first."
              .formatted(snapshot.snapshotId(), old.name()));
    }
    Manifests.of(snapshot, old.io()).forEach(deletes::copyThoseOf);
  }

  private String list(Snapshot snapshot) {
    return copy(
        snapshot.manifestListLocation(),
        "snap-" + snapshot.snapshotId() + "-1-",
        listed -> {
          String path = listed.get("manifest_path").toString();
          old.io().intact(path, (Long) listed.get("manifest_length"));
          String copy = manifests.computeIfAbsent(path, _ -> copy(path, "", this::entry));
          listed.put("manifest_path", copy);
          listed.put("manifest_length", io.newInputFile(copy).getLength());
        });
  }

  private void entry(GenericRecord entry) {
    GenericRecord file = (GenericRecord) entry.get("data_file");
    String path = file.get("file_path").toString();
    file.put("file_path", old.io().relocated(path));
    deletes.describe(path, file);
  }

  private String copy(String recorded, String prefix, Consumer<GenericRecord> change) {
    table.session().cancellation().check();
    String copy = io.recorded("metadata/" + prefix + UUID.randomUUID() + ".avro");
    AvroFiles.copy(old.io().real(recorded), io.newOutputFile(copy), change);
    replaced(recorded, Kind.MANIFEST);
    return copy;
  }

  private void replaced(String recorded, Kind kind) {
    old.io().own(recorded).ifPresent(file -> sweep.propose(file, kind));
  }
}
