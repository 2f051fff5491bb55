package dev.tarn.engine.lake.upkeep;

import dev.tarn.engine.lake.catalog.Warehouse;
import dev.tarn.engine.lake.io.NewFiles;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.write.Chore;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.MaintenanceReport.Amount;
import dev.tarn.engine.table.MaintenanceReport.Kind;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.iceberg.TableMetadata;

/** Deletes the old files in a table's folder that nothing refers to. */
public final class OrphanRemoval implements Chore {
  private static final Maintenance.Cutoff DEFAULT_AGE =
      new Maintenance.Cutoff.Ago(Duration.ofDays(3));

  /** The coarsest that file systems keep times. */
  private static final Duration FILE_TIME_STEP = Duration.ofSeconds(2);

  private static final String VERSION_HINT = "version-hint.text";

  /** How a catalog that is only a folder names metadata files. */
  private static final Pattern NUMBERED = Pattern.compile("v(\\d{1,9})(\\.gz)?\\.metadata\\.json");

  private final Maintenance.RemoveOrphans request;
  private final PendingTable table;
  private final Sweep sweep;

  public OrphanRemoval(Maintenance.RemoveOrphans request, PendingTable table, Sweep sweep) {
    this.request = request;
    this.table = table;
    this.sweep = sweep;
  }

  @Override
  public MaintenanceReport plan() {
    return survey("Would delete");
  }

  @Override
  public MaintenanceReport stage(Map<String, String> summary, DoubleConsumer progress) {
    MaintenanceReport report = survey("Deleted");
    sweep.deleteAfterCommit();
    return report;
  }

  private MaintenanceReport survey(String delete) {
    TableIO io = table.draft().io();
    Expiry.requireCollectable(table.draft());
    Instant asked = request.olderThan().orElse(DEFAULT_AGE).seenFrom(Instant.now());
    // In this order: whoever wrote a listed file is either still running, or is in the catalog.
    Map<Path, Instant> files = list(start(io.folder()));
    Instant cutoff =
        sweep
            .oldestJob()
            .map(began -> began.minus(FILE_TIME_STEP))
            .filter(asked::isAfter)
            .orElse(asked);
    files.forEach(
        (file, written) -> {
          if (written.isBefore(cutoff)) {
            sweep.propose(file, Kind.ORPHAN);
          }
        });
    sweep.spare(table.draft().metadata(), io);
    sweep.spareTables(_ -> true);
    newestNumbered(io).ifPresent(metadata -> sweep.spare(metadata, io));
    Map<Kind, Amount> found = sweep.amounts();
    return found.isEmpty()
        ? MaintenanceReport.nothing(
            table.name() + " has no orphan file that is old enough to delete.")
        : new MaintenanceReport(
            "%s %s of %s."
                .formatted(
                    delete,
                    Amount.total(found.values()).describe(Kind.ORPHAN.noun()),
                    table.name()),
            found,
            Map.of(),
            List.of(),
            sweep.paths());
  }

  /** The part of the table's folder that was asked for, spelt as the table spells it. */
  private Path start(Path folder) {
    if (request.within().isEmpty()) {
      return folder;
    }
    Path asked = request.within().get();
    try {
      Path own = folder.toRealPath();
      if (!asked.toRealPath().startsWith(own)) {
        throw TarnException.invalid(
            "%s is not in the folder of %s, %s. Orphans are looked for only there."
                .formatted(asked, table.name(), folder));
      }
      return folder.resolve(own.relativize(asked.toRealPath()));
    } catch (IOException e) {
      throw TarnException.cannot("read " + asked, e);
    }
  }

  /** When each file was last written. Links are not followed. */
  private Map<Path, Instant> list(Path start) {
    Map<Path, Instant> files = new HashMap<>();
    try {
      Files.walkFileTree(
          start,
          new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes found) {
              table.session().cancellation().check();
              return isHidden(folder) && !folder.equals(start)
                  ? FileVisitResult.SKIP_SUBTREE
                  : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes found) {
              if (!isHidden(file)
                  && !name(file).equals(VERSION_HINT)
                  && !NUMBERED.matcher(name(file)).matches()) {
                files.put(file, found.lastModifiedTime().toInstant());
              }
              return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
              return e instanceof NoSuchFileException
                  ? FileVisitResult.CONTINUE
                  : super.visitFileFailed(file, e);
            }
          });
    } catch (IOException e) {
      throw TarnException.cannot("list " + start, e);
    }
    return files;
  }

  /**
   * What an engine that uses the folder alone, with no catalog, committed last. Its version hint
   * may lag behind, so the files' names decide.
   */
  private static Optional<TableMetadata> newestNumbered(TableIO io) {
    return Stream.ofNullable(io.folder().resolve("metadata").toFile().list())
        .flatMap(Stream::of)
        .map(NUMBERED::matcher)
        .filter(Matcher::matches)
        .max(Comparator.comparingInt(name -> Integer.parseInt(name.group(1))))
        .map(name -> io.recorded("metadata/" + name.group()))
        .map(file -> Warehouse.parse(file, io.real(file)));
  }

  /** Such names are other programs' notes, but for the folders that a killed write leaves. */
  private static boolean isHidden(Path path) {
    return (name(path).startsWith(".") || name(path).startsWith("_"))
        && !name(path).startsWith(NewFiles.SCRATCH_PREFIX);
  }

  private static String name(Path path) {
    return String.valueOf(path.getFileName());
  }
}
