package dev.tarn.engine.lake.branch;

import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.schema.BranchDefinition;
import dev.tarn.engine.lake.schema.SchemaOverlay;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.Inserts;
import dev.tarn.engine.table.Insertion;
import dev.tarn.engine.table.SnapshotInfo;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;

/** Repeats an append on another branch, with the same files. */
final class Replay {
  private Replay() {}

  /** Whether a snapshot only adds files to its parent. */
  static boolean isAppend(Snapshot snapshot) {
    return DataOperations.APPEND.equals(snapshot.operation());
  }

  /** Whether a snapshot has its parent's rows, as after a compaction, or is the first and empty. */
  static boolean changesNoRow(Snapshot snapshot) {
    return DataOperations.REPLACE.equals(snapshot.operation())
        || (isAppend(snapshot)
            && snapshot.parentId() == null
            && !Manifests.summary(snapshot).containsKey(SnapshotInfo.REPLACES)
            && "0".equals(Manifests.summary(snapshot).get(SnapshotSummary.TOTAL_RECORDS_PROP)));
  }

  /** A snapshot's id, that of the one it repeats, and so on. */
  static List<Long> origins(TableMetadata table, Snapshot snapshot) {
    List<Long> ids = new ArrayList<>(List.of(snapshot.snapshotId()));
    for (Snapshot next = snapshot; next != null; next = table.snapshot(ids.getLast())) {
      String source = Manifests.summary(next).get(SnapshotInfo.PICKED_FROM);
      if (source == null || ids.contains(Long.valueOf(source))) {
        break;
      }
      ids.add(Long.valueOf(source));
    }
    return ids;
  }

  /** The files that an append added, described for a table with this definition. */
  static List<DataFile> files(
      Snapshot append, TableMetadata definition, TableIO io, Scanner scanner) {
    return Manifests.of(append, io).stream()
        .filter(manifest -> manifest.content() == ManifestContent.DATA)
        .filter(manifest -> Objects.equals(manifest.snapshotId(), append.snapshotId()))
        .<ContentFile<?>>flatMap(
            manifest ->
                scanner.files(manifest, io, definition.spec(manifest.partitionSpecId())).stream())
        .filter(file -> Objects.equals(file.fileSequenceNumber(), append.sequenceNumber()))
        .map(DataFile.class::cast)
        .toList();
  }

  /**
   * Commits an append again, which goes on saying what run made it, and returns its rows' number.
   *
   * @param more further entries for the summary
   */
  static long commit(
      Draft draft,
      String branch,
      TableMetadata definition,
      Snapshot append,
      Map<String, String> more,
      Scanner scanner) {
    Map<String, String> summary = new HashMap<>(Manifests.summary(append));
    summary
        .keySet()
        .removeIf(key -> !key.startsWith("tarn.") || key.startsWith(BranchDefinition.MARK));
    summary
        .keySet()
        .removeAll(
            Set.of(
                SnapshotInfo.MERGED_FROM,
                SnapshotInfo.MERGED_BRANCH,
                SnapshotInfo.REPLACES,
                SnapshotInfo.ROWS_FROM));
    summary.put(SnapshotInfo.PICKED_FROM, Long.toString(append.snapshotId()));
    summary.putAll(more);
    List<DataFile> files = files(append, definition, draft.io(), scanner);
    Inserts.commit(draft, definition, new Insertion(draft.name(), branch, false, summary), files);
    return files.stream().mapToLong(DataFile::recordCount).sum();
  }

  /**
   * Whether files written with the schema {@code own} mean the same in a table with {@code other}.
   */
  static boolean fits(Schema own, Schema other) {
    return !SchemaOverlay.clash(own, other)
        && other.columns().stream()
            .allMatch(column -> column.isOptional() || own.findField(column.fieldId()) != null);
  }
}
