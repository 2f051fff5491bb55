package dev.tarn.engine.lake.upkeep;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.lake.catalog.Catalog;
import dev.tarn.engine.lake.catalog.StoredTable;
import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.io.NewFiles;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.MaintenanceReport.Amount;
import dev.tarn.engine.table.MaintenanceReport.Kind;
import dev.tarn.engine.table.TableName;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.PartitionStatisticsFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.StatisticsFile;
import org.apache.iceberg.TableMetadata;

/**
 * The one way in which committed files are deleted. Files are proposed, those that any table still
 * reaches are spared, and the rest go after the commit. Files are told apart as the disk knows
 * them, so it does not matter how a path is spelt or which links it goes through.
 */
public final class Sweep {
  private final PendingTable table;
  private final Catalog catalog;
  private final Warehouse warehouse;
  private final Map<Object, Proposed> proposed = new HashMap<>();
  private final Map<Path, Boolean> ownFolders = new HashMap<>();

  /** The manifest lists and manifests whose contents have been spared. */
  private final Set<Path> visited = new HashSet<>();

  /** The names of files that are referred to but are not where the reference says. */
  private final Set<String> astray = new HashSet<>();

  private record Proposed(Path path, Kind kind, long bytes) {}

  public Sweep(PendingTable table, Catalog catalog, Warehouse warehouse) {
    this.table = table;
    this.catalog = catalog;
    this.warehouse = warehouse;
  }

  /** Proposes a file, if it is a plain one that really lies in the table's folder in the lake. */
  void propose(Path file, Kind kind) {
    try {
      BasicFileAttributes found =
          Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      if (found.isRegularFile()
          && ownFolders.computeIfAbsent(requireNonNull(file.getParent()), this::isOwn)) {
        proposed.putIfAbsent(identity(file, found), new Proposed(file, kind, found.size()));
      }
    } catch (IOException gone) {
      // What cannot be looked at is not deleted.
    }
  }

  /** Withdraws every file that this state of a table reaches. */
  void spare(TableMetadata metadata, TableIO io) {
    metadata.previousFiles().forEach(file -> spare(file.file(), io));
    statistics(metadata).forEach(file -> spare(file, io));
    boolean anyContent =
        proposed.values().stream()
            .anyMatch(file -> file.kind() != Kind.MANIFEST && file.kind() != Kind.MANIFEST_LIST);
    for (Snapshot snapshot : metadata.snapshots()) {
      String list = snapshot.manifestListLocation();
      if (proposed.isEmpty() || (list != null && !visit(list, io))) {
        continue;
      }
      for (ManifestFile manifest : Manifests.of(snapshot, io)) {
        if (visit(manifest.path(), io) && anyContent) {
          table.session().cancellation().check();
          Manifests.outline(manifest, metadata, io).forEach(file -> spare(file.location(), io));
        }
      }
    }
    proposed.values().removeIf(file -> astray.contains(String.valueOf(file.path().getFileName())));
  }

  /** Withdraws every file that the catalog's tables now reach, of those that are {@code asked}. */
  void spareTables(Predicate<TableName> asked) {
    Map<TableName, Catalog.Entry> entries = catalog.entries();
    for (TableName name : entries.keySet()) {
      if (proposed.isEmpty() || !asked.test(name)) {
        continue;
      }
      boolean isInLake = true;
      try {
        StoredTable other = warehouse.find(name, entries).orElseThrow();
        isInLake = warehouse.holds(other.io().folder());
        spare(other.entry().metadata(), other.io());
        spare(other.metadata(), other.io());
      } catch (TarnException e) {
        if (e.kind() == TarnException.Kind.CANCELLED) {
          throw e;
        }
        if (!isInLake) {
          // Its owner may take a registered table away at any time, which must not stop the lake.
          continue;
        }
        if (Objects.equals(entries.get(name), catalog.entries().get(name))) {
          throw TarnException.failed(
              "%s No file was deleted, since it is not known which ones %s needs. Dropping that table would also do."
                  .formatted(e.getMessage(), name),
              e);
        }
        // Another clean-up took files from under this reading, which must therefore be repeated.
        visited.clear();
        spareTables(asked);
        return;
      }
    }
  }

  /** Deletes the files once the transaction has committed, unless they are in use by then. */
  void deleteAfterCommit() {
    table.afterCommit(
        () -> {
          try {
            spareTables(_ -> true);
          } catch (TarnException doubt) {
            // The commit stands, and its files are left as orphans.
            return;
          }
          proposed.values().forEach(file -> NewFiles.delete(file.path()));
          ownFolders.keySet().stream()
              .filter(
                  folder ->
                      String.valueOf(folder.getFileName()).startsWith(NewFiles.SCRATCH_PREFIX))
              .forEach(NewFiles::delete);
        });
  }

  /** When the oldest of the other jobs on the lake began. */
  Optional<Instant> oldestJob() {
    return warehouse.oldestJob(table.session());
  }

  Map<Kind, Amount> amounts() {
    Map<Kind, Amount> amounts = new EnumMap<>(Kind.class);
    proposed
        .values()
        .forEach(file -> amounts.merge(file.kind(), new Amount(1, file.bytes()), Amount::plus));
    return amounts;
  }

  List<Path> paths() {
    return proposed.values().stream().map(Proposed::path).sorted().toList();
  }

  /** The recorded paths of a table's statistics files. */
  static Stream<String> statistics(TableMetadata metadata) {
    return Stream.concat(
        metadata.statisticsFiles().stream().map(StatisticsFile::path),
        metadata.partitionStatisticsFiles().stream().map(PartitionStatisticsFile::path));
  }

  private boolean visit(String recorded, TableIO io) {
    boolean isNew = visited.add(io.real(recorded));
    if (isNew) {
      spare(recorded, io);
    }
    return isNew;
  }

  private void spare(String recorded, TableIO io) {
    try {
      Path file = io.real(recorded);
      proposed.remove(identity(file, Files.readAttributes(file, BasicFileAttributes.class)));
    } catch (IOException | TarnException notThere) {
      astray.add(recorded.substring(recorded.lastIndexOf('/') + 1));
    }
  }

  private boolean isOwn(Path folder) {
    return warehouse.reallyHolds(table.draft().io().folder(), folder);
  }

  private static Object identity(Path file, BasicFileAttributes found) throws IOException {
    return found.fileKey() == null ? file.toRealPath() : found.fileKey();
  }
}
