package dev.tarn.engine.lake.scan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.ContentFileUtil;

/** Finds the delete files that apply to a data file, by sequence number, partition and path. */
final class DeleteIndex {
  private final Map<String, List<DeleteFile>> byPath = new HashMap<>();
  private final Map<Partition, List<DeleteFile>> byPartition = new HashMap<>();
  private final List<DeleteFile> global = new ArrayList<>();

  DeleteIndex(TableMetadata metadata, List<DeleteFile> deletes) {
    for (DeleteFile delete :
        deletes.stream().sorted(Comparator.comparingLong(DeleteIndex::sequence)).toList()) {
      String path = ContentFileUtil.referencedDataFileLocation(delete);
      if (path != null) {
        byPath.computeIfAbsent(path, _ -> new ArrayList<>()).add(delete);
      } else if (isGlobal(metadata, delete)) {
        global.add(delete);
      } else {
        byPartition.computeIfAbsent(Partition.of(delete), _ -> new ArrayList<>()).add(delete);
      }
    }
  }

  /** Whether a file holds equality deletes for every partition. */
  static boolean isGlobal(TableMetadata metadata, DeleteFile delete) {
    return isEquality(delete) && metadata.spec(delete.specId()).isUnpartitioned();
  }

  /** A file's data sequence number. One that is not committed yet is newer than any other. */
  static long sequence(ContentFile<?> file) {
    return Objects.requireNonNullElse(file.dataSequenceNumber(), Long.MAX_VALUE);
  }

  PlannedFile plan(DataFile data) {
    if (byPath.isEmpty() && byPartition.isEmpty() && global.isEmpty()) {
      return new PlannedFile(data, List.of(), List.of());
    }
    long sequence = sequence(data);
    List<DeleteFile> positions = new ArrayList<>();
    List<DeleteFile> equalities = new ArrayList<>();
    Stream.of(
            byPath.getOrDefault(data.location(), List.of()),
            byPartition.getOrDefault(Partition.of(data), List.of()),
            global)
        .flatMap(files -> files.reversed().stream().takeWhile(file -> sequence(file) >= sequence))
        .filter(delete -> !isEquality(delete) || sequence(delete) > sequence)
        .forEach(delete -> (isEquality(delete) ? equalities : positions).add(delete));
    // A deletion vector holds all that earlier position delete files held.
    List<DeleteFile> vectors = positions.stream().filter(ContentFileUtil::isDV).toList();
    return new PlannedFile(data, vectors.isEmpty() ? positions : vectors, equalities);
  }

  private static boolean isEquality(DeleteFile delete) {
    return delete.content() == FileContent.EQUALITY_DELETES;
  }
}
