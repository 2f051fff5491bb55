package dev.tarn.engine.lake.upkeep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.QueryException;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.io.Damage;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.scan.FileQuery;
import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.write.DeleteWriter;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.avro.generic.GenericRecord;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.puffin.Blob;
import org.apache.iceberg.puffin.BlobMetadata;
import org.apache.iceberg.puffin.Puffin;
import org.apache.iceberg.puffin.PuffinReader;
import org.apache.iceberg.puffin.PuffinWriter;
import org.apache.iceberg.util.Pair;
import org.jspecify.annotations.Nullable;

/** Copies of a moved table's position deletes and deletion vectors, which name their data files. */
final class DeleteCopies {
  private static final String VECTOR_OF = "referenced-data-file";
  private static final String REFERENCE = "referenced_data_file";

  private final PendingTable table;
  private final StoredTable old;
  private final TableIO io;
  private final Set<String> seen = new HashSet<>();
  private final Map<String, Copy> copies = new HashMap<>();

  /** With where each vector starts in it, by where it started in the original. */
  private record Copy(String path, long bytes, Map<Long, Long> offsets) {}

  DeleteCopies(PendingTable table, StoredTable old, TableIO io) {
    this.table = table;
    this.old = old;
    this.io = io;
  }

  void copyThoseOf(ManifestFile manifest) {
    if (manifest.content() == ManifestContent.DELETES && seen.add(manifest.path())) {
      for (ContentFile<?> file : Manifests.outline(manifest, old.metadata(), old.io())) {
        if (file.content() == FileContent.POSITION_DELETES) {
          copies.computeIfAbsent(
              file.location(),
              _ -> file.format() == FileFormat.PUFFIN ? vectors(file) : positions(file));
        }
      }
    }
  }

  Set<String> originals() {
    return copies.keySet();
  }

  /** Makes a manifest's description of the file at {@code path} that of its copy, if it has one. */
  void describe(String path, GenericRecord file) {
    if (file.hasField(REFERENCE) && file.get(REFERENCE) != null) {
      file.put(REFERENCE, old.io().relocated(file.get(REFERENCE).toString()));
    }
    Copy copy = copies.get(path);
    if (copy == null) {
      return;
    }
    file.put("file_path", copy.path());
    file.put("file_size_in_bytes", copy.bytes());
    file.put("split_offsets", null);
    file.put("column_sizes", null);
    if (!copy.offsets().isEmpty()) {
      file.put("content_offset", copy.offsets().get((Long) file.get("content_offset")));
    }
    // Equal bounds say that the deletes are of one data file. Others may not hold any more.
    Optional<GenericRecord> lower = pathBound(file.get("lower_bounds"));
    Optional<GenericRecord> upper = pathBound(file.get("upper_bounds"));
    if (lower.isPresent()
        && upper.isPresent()
        && lower.get().get("value").equals(upper.get().get("value"))) {
      String data = UTF_8.decode((ByteBuffer) lower.get().get("value")).toString();
      Stream.of(lower.get(), upper.get())
          .forEach(bound -> bound.put("value", UTF_8.encode(old.io().relocated(data))));
    } else {
      file.put("lower_bounds", null);
      file.put("upper_bounds", null);
    }
  }

  private static Optional<GenericRecord> pathBound(@Nullable Object bounds) {
    return (bounds instanceof List<?> list ? list : List.of())
        .stream()
            .map(GenericRecord.class::cast)
            .filter(bound -> bound.get("key").equals(MetadataColumns.DELETE_FILE_PATH.fieldId()))
            .findFirst();
  }

  private Copy positions(ContentFile<?> file) {
    Path source = FileQuery.path(old.io(), file);
    String rows = FileQuery.read(List.of(source), "");
    List<String> paths;
    try {
      paths =
          table
              .session()
              .list(
                  "SELECT file_path, max(pos) FROM " + rows + " GROUP BY ALL",
                  row -> row.getString(1));
    } catch (QueryException e) {
      throw Damage.of(source, e);
    }
    String moves =
        Stream.concat(
                Stream.of("(NULL, NULL)"),
                paths.stream()
                    .map(
                        path ->
                            "(" + Sql.text(path) + ", " + Sql.text(old.io().relocated(path)) + ")"))
            .collect(joining(", "));
    DeleteFile copy =
        new DeleteWriter(table.session(), old.metadata(), io, table.dataFiles())
            .positions(
                "SELECT moved AS file_path, pos FROM %s JOIN (VALUES %s) AS moves(file_path, moved) USING (file_path) ORDER BY ALL"
                    .formatted(rows, moves));
    return new Copy(copy.location(), copy.fileSizeInBytes(), Map.of());
  }

  private Copy vectors(ContentFile<?> file) {
    List<Pair<BlobMetadata, ByteBuffer>> blobs = new ArrayList<>();
    try (PuffinReader reader = Puffin.read(old.io().newInputFile(file.location())).build()) {
      reader.readAll(reader.fileMetadata().blobs()).forEach(blobs::add);
    } catch (IOException | RuntimeException e) {
      throw Damage.of(old.io().real(file.location()), e);
    }
    String path = io.recorded("data/" + UUID.randomUUID() + "-deletes.puffin");
    Map<Long, Long> offsets = new HashMap<>();
    try (PuffinWriter writer = Puffin.write(io.newOutputFile(path)).build()) {
      for (Pair<BlobMetadata, ByteBuffer> read : blobs) {
        BlobMetadata blob = read.first();
        Map<String, String> properties = new HashMap<>(blob.properties());
        properties.computeIfPresent(VECTOR_OF, (_, data) -> old.io().relocated(data));
        Blob moved =
            new Blob(
                blob.type(),
                blob.inputFields(),
                blob.snapshotId(),
                blob.sequenceNumber(),
                read.second(),
                null,
                properties);
        offsets.put(blob.offset(), writer.write(moved).offset());
      }
      writer.finish();
      return new Copy(path, writer.fileSize(), offsets);
    } catch (IOException e) {
      throw TarnException.cannot("write " + path, e);
    }
  }
}
