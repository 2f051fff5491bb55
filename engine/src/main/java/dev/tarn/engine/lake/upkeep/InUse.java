package dev.tarn.engine.lake.upkeep;

import static java.util.stream.Collectors.toSet;

import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;

/** Finds the snapshots that a running job may be reading, or be basing a commit on. */
final class InUse {
  /** How far a file's time can lag behind the clock. */
  private static final Duration LAG = Duration.ofMillis(20);

  private InUse() {}

  /** Those that a branch or tag has pointed at since the job began. */
  static Predicate<Long> since(Instant began, StoredTable table) {
    List<String> log =
        Stream.concat(
                table.metadata().previousFiles().stream().map(TableMetadata.MetadataLogEntry::file),
                Stream.of(table.entry().metadata()))
            .toList();
    // A file may wait for its commit, but once the next was written it had surely been current.
    for (int next = log.size() - 1; next > 0; next--) {
      if (wasWrittenBefore(began.minus(LAG), table.io().real(log.get(next)))) {
        return since(log.get(next - 1), table.io());
      }
    }
    return _ -> true;
  }

  private static Predicate<Long> since(String file, TableIO io) {
    try {
      TableMetadata then = Warehouse.parse(file, io.real(file));
      Set<Long> heads = then.refs().values().stream().map(SnapshotRef::snapshotId).collect(toSet());
      return id -> heads.contains(id) || then.snapshot(id) == null;
    } catch (TarnException gone) {
      return _ -> true;
    }
  }

  private static boolean wasWrittenBefore(Instant time, Path file) {
    try {
      return Files.getLastModifiedTime(file).toInstant().isBefore(time);
    } catch (IOException gone) {
      return false;
    }
  }
}
