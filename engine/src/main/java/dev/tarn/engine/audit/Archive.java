package dev.tarn.engine.audit;

import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.problem.Spelling;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.StagedTable;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The dossiers of a lake's staged runs. */
final class Archive {

  private static final int LONGEST_STEM = 40;

  private final Path folder;
  private final Lake lake;

  Archive(Path folder, Lake lake) {
    this.folder = folder;
    this.lake = lake;
  }

  /** Makes the folder for a pipeline's next run, named as no branch or other run is. */
  Dossier reserve(String pipeline, Collection<String> refs) {
    String prefix = prefix(pipeline);
    long last =
        Stream.concat(refs.stream(), dossiers().stream().map(Dossier::branch))
            .filter(name -> isOf(prefix, name))
            .mapToLong(Archive::number)
            .max()
            .orElse(0);
    try {
      Files.createDirectories(folder);
      while (true) {
        try {
          return new Dossier(Files.createDirectory(folder.resolve(prefix + ++last)));
        } catch (FileAlreadyExistsException takenMeanwhile) {
          // The next number is tried.
        }
      }
    } catch (IOException e) {
      throw TarnException.cannot("write in " + folder, e);
    }
  }

  /** Those of one pipeline, and of others with nearly its name, newest first. */
  List<Dossier> dossiers(String pipeline) {
    String prefix = prefix(pipeline);
    return dossiers().stream()
        .filter(dossier -> isOf(prefix, dossier.branch()))
        .sorted(Comparator.comparingLong(dossier -> -number(dossier.branch())))
        .toList();
  }

  Optional<Dossier> find(String branch) {
    return Optional.of(branch)
        .filter(AuditReport::isStagingBranch)
        .map(name -> new Dossier(folder.resolve(name)))
        .filter(Dossier::hasReport);
  }

  Dossier require(String branch) {
    return find(branch)
        .orElseThrow(
            () ->
                TarnException.invalid(
                    "There is no staged run %s.%s"
                        .formatted(
                            branch,
                            Spelling.nearest(
                                    branch, dossiers().stream().map(Dossier::branch).toList())
                                .map(name -> " Did you mean " + name + "?")
                                .orElse(" `tarn audit` lists them."))));
  }

  /** The reports that can be read, newest first. */
  List<AuditReport> reports() {
    LakeView view = lake.view();
    return dossiers().stream()
        .flatMap(dossier -> readable(dossier, view).stream())
        .sorted(Comparator.comparing(AuditReport::started).reversed())
        .toList();
  }

  /** Empty if it is damaged, not yet written or just deleted. */
  Optional<AuditReport> readable(Dossier dossier, LakeView view) {
    try {
      return Optional.of(current(dossier.report(), view));
    } catch (TarnException unreadable) {
      return Optional.empty();
    }
  }

  /**
   * The report as the lake bears it out. Its branch may have been dropped by other means, or
   * published by a process that died before it could say so.
   */
  AuditReport current(AuditReport report, LakeView view) {
    if (!report.state().isOpen()
        || report.tables().stream()
            .anyMatch(table -> Refs.head(view, table.table(), report.branch()).isPresent())) {
      return report;
    }
    List<StagedTable> tables = new ArrayList<>();
    for (StagedTable table : report.tables()) {
      tables.add(
          Refs.line(view, table.table(), Refs.head(view, table.table(), report.target())).stream()
              .filter(
                  snapshot ->
                      report.branch().equals(snapshot.summary().get(SnapshotInfo.MERGED_BRANCH))
                          || report.branch().equals(snapshot.summary().get(AuditReport.STAGED_ON))
                          || (report.checkpoint() == 0
                              && report.run().equals(snapshot.summary().get(SnapshotInfo.RUN))))
              .findFirst()
              .map(snapshot -> table.publishedAs(snapshot.id()))
              .orElse(table));
    }
    return tables.equals(report.tables())
        ? report.with(AuditReport.State.DISCARDED, "")
        : report.with(tables, report.rounds(), AuditReport.State.PUBLISHED, "");
  }

  private List<Dossier> dossiers() {
    try (Stream<Path> folders = Files.list(folder)) {
      return folders
          .map(Dossier::new)
          .filter(dossier -> AuditReport.isStagingBranch(dossier.branch()))
          .toList();
    } catch (NoSuchFileException noneYet) {
      return List.of();
    } catch (IOException e) {
      throw TarnException.cannot("read " + folder, e);
    }
  }

  /** SQL can use the branch's name without quotes. */
  private static String prefix(String pipeline) {
    String stem =
        pipeline.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_").replaceAll("^_|_$", "");
    return "audit_"
        + (stem.isEmpty() ? "run" : stem.substring(0, Math.min(LONGEST_STEM, stem.length())))
        + "_";
  }

  private static boolean isOf(String prefix, String name) {
    return AuditReport.isStagingBranch(name) && name.equals(prefix + number(name));
  }

  private static long number(String branch) {
    return Long.parseLong(branch.substring(branch.lastIndexOf('_') + 1));
  }
}
