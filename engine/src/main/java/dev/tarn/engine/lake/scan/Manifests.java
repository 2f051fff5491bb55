package dev.tarn.engine.lake.scan;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.tarn.engine.lake.io.Damage;
import dev.tarn.engine.lake.io.TableIO;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.types.Types;

/**
 * Reads manifest lists and manifests, and keeps manifests parsed, since they never change. An Avro
 * file that is cut short can read as a shorter list, so each is checked against what refers to it.
 */
public final class Manifests {
  /** Counted in column statistics, which take some 200 bytes each. */
  private static final long CACHE_WEIGHT = 500_000;

  private final Cache<Key, List<DataFile>> parsed =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(CACHE_WEIGHT)
          .weigher(
              (Key _, List<DataFile> files) -> files.stream().mapToInt(Manifests::weight).sum())
          .build();

  /** Partition values are read in their source's present type, which may have been widened. */
  private record Key(String path, Types.StructType partitionType) {}

  /** The manifests of a snapshot. */
  public static List<ManifestFile> of(Snapshot snapshot, TableIO io) {
    try {
      List<ManifestFile> manifests = snapshot.allManifests(io);
      String total = summary(snapshot).get(SnapshotSummary.TOTAL_DATA_FILES_PROP);
      List<ManifestFile> data = snapshot.dataManifests(io);
      if (total != null && data.stream().allMatch(Manifests::isCounted)) {
        requireCount(data.stream().mapToLong(Manifests::liveFiles).sum(), Long.parseLong(total));
      }
      return manifests;
    } catch (IOException | RuntimeException e) {
      throw Damage.of(io.real(snapshot.manifestListLocation()), e);
    }
  }

  /** A snapshot's summary, which format 1 may lack. */
  static Map<String, String> summary(Snapshot snapshot) {
    return Objects.requireNonNullElse(snapshot.summary(), Map.of());
  }

  /** The live files of a data manifest. */
  public List<DataFile> files(ManifestFile manifest, TableIO io, PartitionSpec spec) {
    return parsed.get(
        new Key(manifest.path(), spec.partitionType()), _ -> read(manifest, io, spec));
  }

  private static List<DataFile> read(ManifestFile manifest, TableIO io, PartitionSpec spec) {
    Path file = io.intact(manifest.path(), manifest.length());
    try (ManifestReader<DataFile> reader =
        ManifestFiles.read(manifest, io, Map.of(spec.specId(), spec))) {
      List<DataFile> files = new ArrayList<>();
      reader.forEach(files::add);
      if (isCounted(manifest)) {
        requireCount(files.size(), liveFiles(manifest));
      }
      return files;
    } catch (IOException | RuntimeException e) {
      throw Damage.of(file, e);
    }
  }

  private static void requireCount(long found, long expected) throws IOException {
    if (found < expected) {
      throw new IOException("it lists " + found + " data files instead of " + expected);
    }
  }

  private static boolean isCounted(ManifestFile manifest) {
    return manifest.addedFilesCount() != null && manifest.existingFilesCount() != null;
  }

  private static long liveFiles(ManifestFile manifest) {
    return (long) manifest.addedFilesCount() + manifest.existingFilesCount();
  }

  private static int weight(DataFile file) {
    return 5 + (file.valueCounts() == null ? 0 : file.valueCounts().size());
  }
}
