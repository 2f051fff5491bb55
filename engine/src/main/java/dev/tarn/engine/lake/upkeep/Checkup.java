package dev.tarn.engine.lake.upkeep;

import static java.util.stream.Collectors.groupingBy;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.compact.Compaction;
import dev.tarn.engine.lake.compact.DeleteRewrite;
import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.scan.Partition;
import dev.tarn.engine.lake.scan.PlannedFile;
import dev.tarn.engine.lake.scan.Scanner;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.WriteSettings;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport.Amount;
import dev.tarn.engine.table.TableHealth;
import dev.tarn.engine.table.TableHealth.Advice;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.util.ScanTaskUtil;

/**
 * Judges a table's health from its manifests. Actions are weighed in one measure: about how many
 * files a query would no longer have to open.
 */
public final class Checkup {
  private static final double SMALL = 0.75;

  /** An action that gains less is not worth the trouble. */
  private static final double LEAST_GAIN = 4;

  private static final double GAIN_OF_A_MANIFEST = 0.25;
  private static final double GAIN_OF_A_SNAPSHOT = 0.1;

  /** For a table whose rows are all deleted. */
  private static final double GAIN_OF_PURGING = 50;

  private final TableState state;
  private final boolean isOnMain;
  private final List<ManifestFile> manifests;
  private final List<PlannedFile> files;
  private final List<ContentFile<?>> deletes;
  private final long storedRows;
  private final int expirable;

  private record Candidate(double gain, Advice advice) {}

  /** {@code isOnMain} says whether main is checked out, without which nothing can expire. */
  public Checkup(StoredTable table, TableState state, boolean isOnMain, Scanner scanner) {
    this.state = state;
    this.isOnMain = isOnMain;
    manifests = state.snapshot().map(head -> Manifests.of(head, state.io())).orElse(List.of());
    files = scanner.outline(state);
    deletes =
        manifests.stream()
            .filter(manifest -> manifest.content() == ManifestContent.DELETES)
            .flatMap(manifest -> Manifests.outline(manifest, state.metadata(), state.io()).stream())
            .toList();
    storedRows = files.stream().mapToLong(file -> file.data().recordCount()).sum();
    expirable =
        Retention.isCollectable(table.metadata())
            ? Retention.of(Maintenance.Expire.of(table.name()), table.metadata(), table.io())
                .snapshots()
                .size()
            : 0;
  }

  /** With advice only if the table {@code isWritable}. */
  public TableHealth health(boolean isWritable) {
    return new TableHealth(
        state.name(),
        new Amount(
            files.size(), files.stream().mapToLong(file -> file.data().fileSizeInBytes()).sum()),
        small(files),
        new Amount(
            deletes.size(), deletes.stream().mapToLong(ScanTaskUtil::contentSizeInBytes).sum()),
        storedRows,
        deletes.stream().mapToLong(ContentFile::recordCount).sum(),
        state.metadata().snapshots().size(),
        expirable,
        manifests.size(),
        isWritable
            ? Stream.of(compaction(), deleteRewrite(), manifestRewrite(), expiry())
                .filter(candidate -> candidate.gain() >= LEAST_GAIN)
                .max(Comparator.comparingDouble(Candidate::gain))
                .map(Candidate::advice)
            : Optional.empty());
  }

  private Candidate compaction() {
    List<PlannedFile> taken = Compaction.wouldTake(files, state.metadata());
    long small = small(taken);
    List<DeleteFile> applied =
        deletesOf(
            taken,
            file ->
                Stream.concat(file.positionDeletes().stream(), file.equalityDeletes().stream()));
    double purged =
        Math.min(
            1,
            (double) applied.stream().mapToLong(DeleteFile::recordCount).sum()
                / Math.max(1, storedRows));
    double merged =
        small - taken.stream().map(file -> Partition.of(file.data())).distinct().count();
    double cleared = applied.size() + GAIN_OF_PURGING * purged;
    return candidate(
        Math.max(0, merged) + cleared,
        Maintenance.Compact.of(state.name(), Map.of()),
        "Compact",
        merged >= cleared
            ? "%s of its %s are small, and every query opens them one by one."
                .formatted(Counts.grouped(small), Counts.of(files.size(), "data file"))
            : "Every query applies %s, to skip about %s%% of its rows."
                .formatted(Counts.of(applied.size(), "delete file"), Math.round(100 * purged)),
        "rewrite_data_files");
  }

  private Candidate deleteRewrite() {
    List<PlannedFile> taken = DeleteRewrite.wouldTake(files, state.metadata());
    int before = deletesOf(taken, file -> file.positionDeletes().stream()).size();
    return candidate(
        before - taken.size(),
        Maintenance.RewriteDeletes.of(state.name(), Map.of()),
        "Rewrite delete files",
        "Every query reads %s where %s would do."
            .formatted(Counts.of(before, "position delete file"), Counts.grouped(taken.size())),
        "rewrite_position_delete_files");
  }

  private Candidate manifestRewrite() {
    int spare =
        ManifestRewrite.groups(manifests, state.metadata()).stream()
            .mapToInt(group -> group.manifests().size() - group.needed())
            .sum();
    return candidate(
        GAIN_OF_A_MANIFEST * spare,
        Maintenance.RewriteManifests.of(state.name()),
        "Rewrite manifests",
        "Every query is planned from %s where %s would do."
            .formatted(
                Counts.of(manifests.size(), "manifest"), Counts.grouped(manifests.size() - spare)),
        "rewrite_manifests");
  }

  private Candidate expiry() {
    return candidate(
        isOnMain ? GAIN_OF_A_SNAPSHOT * expirable : 0,
        Maintenance.Expire.of(state.name()),
        "Expire snapshots",
        "%s are past its retention. They keep old files, and slow every commit."
            .formatted(Counts.of(expirable, "snapshot")),
        "expire_snapshots");
  }

  private Candidate candidate(
      double gain, Maintenance request, String title, String reason, String procedure) {
    return new Candidate(
        gain,
        new Advice(
            request,
            title,
            reason,
            "CALL " + procedure + "(" + Sql.text(state.name().toString()) + ")"));
  }

  /** The small files that have another in their partition. */
  private long small(List<PlannedFile> among) {
    double limit = SMALL * WriteSettings.of(state.metadata().properties()).targetFileBytes();
    return among.stream()
        .filter(file -> file.data().fileSizeInBytes() < limit)
        .collect(groupingBy(file -> Partition.of(file.data()), Collectors.counting()))
        .values()
        .stream()
        .mapToLong(count -> count > 1 ? count : 0)
        .sum();
  }

  private static List<DeleteFile> deletesOf(
      List<PlannedFile> files, Function<PlannedFile, Stream<DeleteFile>> deletes) {
    return files.stream().flatMap(deletes).distinct().toList();
  }
}
