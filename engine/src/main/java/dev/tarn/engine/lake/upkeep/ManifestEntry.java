package dev.tarn.engine.lake.upkeep;

import dev.tarn.engine.lake.io.Damage;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.scan.Manifests;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.InternalData;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestWriter;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.types.Types;

/** A live file of a manifest, with the snapshot that added it, which Iceberg's readers hide. */
record ManifestEntry(ContentFile<?> file, long snapshot) {
  private static final int DELETED = 2;
  private static final Schema ORIGIN =
      new Schema(
          Types.NestedField.required(0, "status", Types.IntegerType.get()),
          Types.NestedField.optional(1, "snapshot_id", Types.LongType.get()));

  static List<ManifestEntry> live(ManifestFile manifest, TableMetadata metadata, TableIO io) {
    Iterator<ContentFile<?>> files = Manifests.whole(manifest, metadata, io).iterator();
    List<ManifestEntry> entries = new ArrayList<>();
    try (CloseableIterable<StructLike> rows =
        InternalData.read(FileFormat.AVRO, io.newInputFile(manifest.path()))
            .project(ORIGIN)
            .build()) {
      for (StructLike row : rows) {
        if (row.get(0, Integer.class) != DELETED) {
          entries.add(
              new ManifestEntry(
                  files.next(),
                  Objects.requireNonNullElse(row.get(1, Long.class), manifest.snapshotId())));
        }
      }
      return entries;
    } catch (IOException e) {
      throw Damage.of(io.real(manifest.path()), e);
    }
  }

  /** Writes a manifest in which the files keep their snapshots and sequence numbers. */
  static ManifestFile write(
      List<ManifestEntry> entries,
      ManifestContent content,
      PartitionSpec spec,
      int format,
      OutputFile to) {
    return content == ManifestContent.DATA
        ? write(entries, DataFile.class, ManifestFiles.write(format, spec, to, null))
        : write(
            entries, DeleteFile.class, ManifestFiles.writeDeleteManifest(format, spec, to, null));
  }

  private static <F extends ContentFile<F>> ManifestFile write(
      List<ManifestEntry> entries, Class<F> type, ManifestWriter<F> writer) {
    try (writer) {
      for (ManifestEntry entry : entries) {
        F file = type.cast(entry.file());
        writer.existing(
            file, entry.snapshot(), file.dataSequenceNumber(), file.fileSequenceNumber());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return writer.toManifestFile();
  }
}
