package dev.tarn.engine.audit;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.plan.Surroundings;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.project.Project;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A lake's staged runs, each known by the name of its staging branch. Safe to share among threads
 * and processes. Every method reads the disk.
 */
public final class Audits {
  /** Lends what planning and running queries takes, for the length of some work. */
  public interface Lender {
    <T> T lend(Cancellation cancellation, Function<Surroundings, T> work);
  }

  private final Project project;
  private final Lake lake;
  private final Lender lender;
  private final Archive archive;

  public Audits(Project project, Lake lake, Lender lender) {
    this.project = project;
    this.lake = lake.on(TableVersion.MAIN);
    this.lender = lender;
    this.archive = new Archive(folder(project), this.lake);
  }

  /** Where the reports lie. Its time of change moves whenever one of them changes. */
  public static Path folder(Project project) {
    // No namespace has a dot in its name, so no table comes to lie here.
    return project.lakeFolder().resolve("audit.reports");
  }

  /** The reports that are kept, of all branches, newest first. A damaged one is left out. */
  public List<AuditReport> reports() {
    return archive.reports();
  }

  public AuditReport report(String branch) {
    return archive.current(archive.require(branch).report(), lake.view());
  }

  /** A query for the rows that failed a rule, as they were then. It has a {@code rowsFile}. */
  public String failingRows(String branch, RuleResult result) {
    Path file = archive.require(branch).failingRows(result);
    if (!Files.isRegularFile(file)) {
      throw TarnException.failed(
          "The rows that failed "
              + result.title()
              + " are no longer kept. Audit "
              + branch
              + " again.");
    }
    return Dossier.query(file);
  }

  /** The same rows' file, by its path from the project's folder. */
  public String rowsFile(String branch, RuleResult result) {
    return project.relative(archive.require(branch).failingRows(result));
  }

  /**
   * Checks the rules again, on the branch as it is now. It changes no table.
   *
   * @param newRules whether to go by the pipeline's file from now on, in place of the run's rules
   * @return the report, which has passed or failed
   */
  public AuditReport audit(String branch, boolean newRules, Cancellation cancellation) {
    return work(
        branch,
        cancellation,
        (surroundings, dossier) -> {
          AuditReport report = open(dossier);
          Dossier.Rules rules = newRules ? currentRules(dossier, report) : dossier.rules();
          AuditReport audited = new Trial(surroundings, dossier, report, rules).audit();
          if (newRules) {
            dossier.save(rules);
          }
          return withStrays(audited);
        });
  }

  /**
   * Publishes the snapshots that last passed, or else the branch as it is, if the rules hold for
   * the tables that this would give.
   *
   * @return the report, which is published or else failed
   */
  public AuditReport publish(String branch, Cancellation cancellation) {
    AuditReport report =
        work(
            branch,
            cancellation,
            (surroundings, dossier) -> {
              AuditReport staged = open(dossier);
              if (!staged.canBePublished()) {
                throw TarnException.invalid(
                    "%s is a stream's checkpoint, whose rows the next run would write again. %s"
                        .formatted(branch, staged.streamRemedy()));
              }
              return new Trial(surroundings, dossier, staged, dossier.rules()).publish();
            });
    return withStrays(
        report.state() != AuditReport.State.PUBLISHED || report.files().isEmpty()
            ? report
            : report.remarking(
                "The run's files were not written: " + String.join(", ", report.files()) + "."));
  }

  /** Says if a mend went to a table that the run did not write, since that has no effect on it. */
  private AuditReport withStrays(AuditReport report) {
    List<TableName> strays =
        holders(report.branch()).stream().filter(table -> report.table(table).isEmpty()).toList();
    return strays.isEmpty()
        ? report
        : report.remarking(
            "The run did not write %s, so changes there on %s are neither audited nor published. Make them on %s."
                .formatted(
                    strays.stream().map(TableName::toString).collect(joining(" or ")),
                    report.branch(),
                    report.target()));
  }

  /** The tables that have a branch. */
  private List<TableName> holders(String branch) {
    return lake.view().refs().stream()
        .filter(ref -> ref.name().equals(branch))
        .flatMap(ref -> ref.tables().stream())
        .toList();
  }

  /** Drops the staging branch, and returns a sentence that says so. */
  public String discard(String branch, Cancellation cancellation) {
    return work(
        branch,
        cancellation,
        (surroundings, dossier) -> {
          Disposal disposal = new Disposal(archive, lake, surroundings.files());
          Optional<AuditReport> report =
              archive.readable(dossier, lake.view()).map(_ -> open(dossier));
          disposal.drop(branch, holders(branch));
          if (report.isPresent()) {
            return dossier.save(report.get().with(AuditReport.State.DISCARDED, "")).describe();
          }
          dossier.delete();
          return branch + " was discarded, with its damaged report.";
        });
  }

  private <T> T work(
      String branch, Cancellation cancellation, BiFunction<Surroundings, Dossier, T> work) {
    Dossier dossier = archive.require(branch);
    try (var _ = dossier.lock()) {
      return lender.lend(cancellation, surroundings -> work.apply(surroundings, dossier));
    }
  }

  private AuditReport open(Dossier dossier) {
    AuditReport report = archive.current(dossier.report(), lake.view());
    if (!report.state().isOpen()) {
      throw TarnException.invalid(
          report.branch()
              + (report.state() == AuditReport.State.PUBLISHED
                  ? " is published already."
                  : " was discarded. Run " + report.pipeline() + " to stage its rows anew."));
    }
    return report;
  }

  private Dossier.Rules currentRules(Dossier dossier, AuditReport report) {
    PipelineDocument document = project.read(project.pipeline(report.pipeline()));
    Map<String, String> params = new HashMap<>(dossier.rules().params());
    params.keySet().retainAll(document.pipeline().params().keySet());
    return new Dossier.Rules(document.text(), params);
  }
}
