package dev.tarn.engine.audit;

import dev.tarn.engine.lake.LakeTransaction;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.plan.Surroundings;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The audits of a stream. Each checkpoint's writes get a staging branch, and the transaction that
 * publishes them is the one that records the checkpoint.
 */
public final class CheckpointAudits implements AutoCloseable {
  private final Surroundings surroundings;
  private final Plan plan;
  private final Staging.Origin origin;
  private final Set<String> sinks;
  private final Archive archive;
  private Optional<Staging> staging = Optional.empty();

  private CheckpointAudits(
      Surroundings surroundings, Plan plan, Staging.Origin origin, Set<String> sinks) {
    this.surroundings = surroundings;
    this.plan = plan;
    this.origin = origin;
    this.sinks = sinks;
    this.archive = new Archive(Audits.folder(surroundings.project()), surroundings.lake());
  }

  /** Empty unless one of the stream's {@code sinks} is audited. */
  public static Optional<CheckpointAudits> of(
      Surroundings surroundings, Plan plan, Staging.Origin origin, Set<String> sinks) {
    return Staging.isNeeded(plan, sinks)
        ? Optional.of(new CheckpointAudits(surroundings, plan, origin, sinks))
        : Optional.empty();
  }

  /**
   * Discards what earlier runs of the stream left staged, since this one reads those rows again.
   *
   * @param tables those that it writes
   */
  public void supersede(List<TableName> tables) {
    Disposal disposal = new Disposal(archive, surroundings.lake(), surroundings.files());
    LakeView view = surroundings.lake().view();
    for (Dossier dossier : archive.dossiers(origin.pipeline())) {
      dossier
          .tryLock()
          .ifPresent(
              lock -> {
                try (lock) {
                  if (!dossier.hasReport()) {
                    disposal.drop(dossier.branch(), tables);
                  }
                  own(dossier, view)
                      .filter(report -> report.state().isOpen())
                      .ifPresent(
                          report ->
                              disposal.discard(
                                  dossier, report, "A later run read its rows again."));
                }
              });
    }
  }

  /** Where the coming checkpoint's writes go, in a transaction that began on {@code view}. */
  public Staging staging(LakeView view, long checkpoint) {
    if (staging.isEmpty()) {
      staging = Optional.of(new Staging(surroundings, plan, view, origin, sinks, checkpoint));
    }
    return staging.get();
  }

  /**
   * Audits the checkpoint's committed writes, and publishes them if they pass.
   *
   * @param checkpoint adds the checkpoint to the transaction that publishes
   * @return the changes as they were published
   * @throws TarnException of the kind {@code REFUSED} if a rule failed
   */
  public List<TableChange> settle(
      List<TableChange> staged,
      Consumer<LakeTransaction> checkpoint,
      Consumer<AuditReport> watcher,
      Consumer<String> notes) {
    try (Staging branch = staging.orElseThrow()) {
      staging = Optional.empty();
      List<TableChange> published = branch.publish(staged, checkpoint, watcher, notes);
      forgetPassed(branch.branch());
      return published;
    }
  }

  /** Of the checkpoints that met every rule, only the latest keeps its report. */
  private void forgetPassed(String latest) {
    LakeView view = surroundings.lake().view();
    for (Dossier dossier : archive.dossiers(origin.pipeline())) {
      if (!dossier.branch().equals(latest)
          && own(dossier, view)
              .filter(report -> report.state() == AuditReport.State.PUBLISHED)
              .filter(report -> RuleResult.worst(report.results()) == RuleResult.Verdict.PASSED)
              .isPresent()) {
        dossier.delete();
      }
    }
  }

  private Optional<AuditReport> own(Dossier dossier, LakeView view) {
    return archive
        .readable(dossier, view)
        .filter(
            report ->
                report.checkpoint() > 0
                    && report.pipeline().equals(origin.pipeline())
                    && report.target().equals(plan.lake().branch())
                    && dossier.rules().params().equals(plan.params()));
  }

  @Override
  public void close() {
    staging.ifPresent(Staging::close);
  }
}
