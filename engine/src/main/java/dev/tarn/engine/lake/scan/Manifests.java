package dev.tarn.engine.lake.scan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tarn.engine.lake.io.Damage;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.table.RowFilter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/**
 * Reads manifest lists and manifests, and keeps manifests parsed, since they never change. An Avro
 * file that is cut short can read as a shorter list, so each is checked against what refers to it.
 */
public final class Manifests {
  /** Counted in column statistics, which take some 200 bytes each. */
  private static final long CACHE_WEIGHT = 500_000;

  /**
   * A larger manifest counts as this, or it would be dropped at once and parsed for every question.
   * Values are soft, so that two such cannot use up the heap.
   */
  private static final int HEAVIEST = 200_000;

  private static final List<String> EVERYTHING = List.of("*");
  private static final List<String> OUTLINE =
      List.of(
          "content",
          "file_path",
          "file_format",
          "partition",
          "record_count",
          "file_size_in_bytes",
          "content_size_in_bytes");

  private final Cache<Key, List<ContentFile<?>>> parsed =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CACHE_WEIGHT)
          .weigher(
              (Key _, List<ContentFile<?>> files) ->
                  Math.min(HEAVIEST, files.stream().mapToInt(Manifests::weight).sum()))
          .softValues()
          .build();

  /**
   * Partition values are read in their source's present type, which may have been widened, and
   * files inherit numbers from the list that names their manifest.
   */
  private record Key(
      String path,
      Types.StructType partitionType,
      long sequenceNumber,
      @Nullable Long firstRowId) {}

  /** The manifests of a snapshot. */
  public static List<ManifestFile> of(Snapshot snapshot, TableIO io) {
    try {
      List<ManifestFile> manifests = snapshot.allManifests(io);
      requireTotal(snapshot, SnapshotSummary.TOTAL_DATA_FILES_PROP, snapshot.dataManifests(io));
      requireTotal(snapshot, SnapshotSummary.TOTAL_DELETE_FILES_PROP, snapshot.deleteManifests(io));
      return manifests;
    } catch (IOException | RuntimeException e) {
      throw Damage.of(io.real(snapshot.manifestListLocation()), e);
    }
  }

  /** A snapshot's summary, which format 1 may lack. */
  public static Map<String, String> summary(Snapshot snapshot) {
    return Objects.requireNonNullElse(snapshot.summary(), Map.of());
  }

  /** The live data files or delete files of a manifest. */
  public List<ContentFile<?>> files(ManifestFile manifest, TableIO io, PartitionSpec spec) {
    return parsed.get(
        new Key(
            manifest.path(),
            spec.partitionType(),
            manifest.sequenceNumber(),
            manifest.firstRowId()),
        _ -> read(manifest, io, spec, EVERYTHING));
  }

  /** The live files of a manifest, read anew and not kept. */
  public static List<ContentFile<?>> whole(ManifestFile manifest, TableMetadata table, TableIO io) {
    return read(manifest, io, spec(manifest, table), EVERYTHING);
  }

  /** As {@link #whole}, with each file's path, kind, partition and size alone. That is quicker. */
  public static List<ContentFile<?>> outline(
      ManifestFile manifest, TableMetadata table, TableIO io) {
    return read(manifest, io, spec(manifest, table), OUTLINE);
  }

  /** A manifest's partition spec, also if a column of it has been dropped since. */
  public static PartitionSpec spec(ManifestFile manifest, TableMetadata table) {
    return spec(manifest.partitionSpecId(), table);
  }

  /** As above, by the spec's id. */
  public static PartitionSpec spec(int id, TableMetadata table) {
    return new Pruning(table, table.schema(), RowFilter.ANY).spec(id);
  }

  private static List<ContentFile<?>> read(
      ManifestFile manifest, TableIO io, PartitionSpec spec, List<String> columns) {
    Path file = io.intact(manifest.path(), manifest.length());
    Map<Integer, PartitionSpec> specs = Map.of(spec.specId(), spec);
    try (ManifestReader<? extends ContentFile<?>> reader =
        manifest.content() == ManifestContent.DATA
            ? ManifestFiles.read(manifest, io, specs)
            : ManifestFiles.readDeleteManifest(manifest, io, specs)) {
      List<ContentFile<?>> files = new ArrayList<>();
      reader.select(columns).forEach(files::add);
      if (isCounted(manifest)) {
        requireCount(files.size(), liveFiles(manifest));
      }
      return files;
    } catch (IOException | RuntimeException e) {
      throw Damage.of(file, e);
    }
  }

  private static void requireTotal(Snapshot snapshot, String key, List<ManifestFile> manifests)
      throws IOException {
    String total = summary(snapshot).get(key);
    if (total != null && manifests.stream().allMatch(Manifests::isCounted)) {
      requireCount(manifests.stream().mapToLong(Manifests::liveFiles).sum(), Long.parseLong(total));
    }
  }

  private static void requireCount(long found, long expected) throws IOException {
    if (found < expected) {
      throw new IOException("it lists " + found + " files instead of " + expected);
    }
  }

  private static boolean isCounted(ManifestFile manifest) {
    return manifest.addedFilesCount() != null && manifest.existingFilesCount() != null;
  }

  /** The number of files in a manifest that are not deleted. Format 1 may not say. */
  public static long liveFiles(ManifestFile manifest) {
    return (long) manifest.addedFilesCount() + manifest.existingFilesCount();
  }

  private static int weight(ContentFile<?> file) {
    return 5 + (file.valueCounts() == null ? 0 : file.valueCounts().size());
  }
}
