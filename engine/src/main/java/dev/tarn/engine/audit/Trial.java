package dev.tarn.engine.audit;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.lake.LakeTransaction;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.pipeline.PipelineDocument;
import dev.tarn.engine.plan.AuditPlanning;
import dev.tarn.engine.plan.InvalidPipeline;
import dev.tarn.engine.plan.PlannedNode;
import dev.tarn.engine.plan.Surroundings;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.AuditReport.State;
import dev.tarn.engine.table.AuditRound;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.engine.table.StagedTable;
import dev.tarn.engine.table.TableName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;

/**
 * Audits a staged run as it would be published, and may then publish it. Both happen in one
 * transaction, which commits only if the target has not moved, so what is published is exactly what
 * the rules saw.
 */
final class Trial {
  private static final int MOST_ATTEMPTS = 10;
  private static final int MOST_ROUNDS_KEPT = 10;

  private final Surroundings surroundings;
  private final Session session;
  private final Lake lake;
  private final Dossier dossier;
  private final AuditReport report;
  private final Dossier.Rules rules;
  private final PipelineDocument document;
  private final int round;
  private final Map<TableName, Long> heads = new HashMap<>();
  private List<RuleResult> results = List.of();
  private final Map<TableName, List<Column>> columns = new HashMap<>();

  /** The caller holds the dossier's lock. */
  Trial(Surroundings surroundings, Dossier dossier, AuditReport report, Dossier.Rules rules) {
    this.surroundings = surroundings;
    this.session = surroundings.files();
    this.lake = surroundings.lake().on(report.target());
    this.dossier = dossier;
    this.report = report;
    this.rules = rules;
    this.document = PipelineDocument.parse(rules.pipeline());
    this.round = report.lastRound().map(AuditRound::number).orElse(0) + 1;
  }

  /** Audits the staging branch as it is now, and changes no table. */
  AuditReport audit() {
    pinHeads();
    LakeView view = lake.view();
    try (LakeTransaction transaction = lake.begin(view, session)) {
      return dossier.save(judge(view, transaction));
    }
  }

  /**
   * Publishes the snapshots that the run wrote, whatever their branch has got since, and lets
   * {@code alongside} add to that transaction.
   */
  AuditReport publishAsWritten(Consumer<LakeTransaction> alongside) {
    report.tables().forEach(table -> heads.put(table.table(), table.snapshot()));
    return publishHeads(alongside);
  }

  /** Publishes the snapshots that passed last, or if none did, the branch as it is now. */
  AuditReport publish() {
    pinHeads();
    if (report.state() == State.PASSED) {
      report.rounds().getLast().tables().forEach(seen -> heads.put(seen.table(), seen.snapshot()));
    }
    return publishHeads(_ -> {});
  }

  private void pinHeads() {
    LakeView view = lake.view();
    for (StagedTable table : report.tables()) {
      heads.put(table.table(), stagingHead(view, table));
    }
  }

  private long stagingHead(LakeView view, StagedTable table) {
    return Refs.head(view, table.table(), report.branch())
        .orElseThrow(
            () ->
                TarnException.failed(
                    "%s no longer has the branch %s, and the run's tables are published only together. Discard it, and run %s again."
                        .formatted(table.table(), report.branch(), report.pipeline())));
  }

  private AuditReport publishHeads(Consumer<LakeTransaction> alongside) {
    for (int attempt = 1; ; attempt++) {
      LakeView view = lake.view();
      try (LakeTransaction transaction = lake.begin(view, session)) {
        AuditReport judged = judge(view, transaction);
        if (judged.state() == State.FAILED) {
          return dossier.save(judged);
        }
        List<StagedTable> ahead = new ArrayList<>();
        List<StagedTable> published = new ArrayList<>();
        for (StagedTable table : report.tables()) {
          published.add(table.publishedAs(targetHead(transaction.view(), table).orElseThrow()));
          if (stagingHead(view, table) == head(table)) {
            transaction.change(table.table(), new RefChange.Drop(report.branch()));
          } else {
            ahead.add(table.startingAt(head(table)));
          }
        }
        alongside.accept(transaction);
        if (commit(transaction, view, attempt)) {
          return close(judged.with(published, judged.rounds(), State.PUBLISHED, ""), ahead);
        }
      }
    }
  }

  /** False if a branch has moved since {@code view}, so that the rules must look again. */
  private boolean commit(LakeTransaction transaction, LakeView view, int attempt) {
    try {
      transaction.commit();
      return true;
    } catch (TarnException e) {
      session.cancellation().check();
      LakeView now = lake.view();
      // With the staging branch gone, the commit may well have taken effect.
      if (report.tables().stream().anyMatch(table -> stagingRef(now, table).isEmpty())
          || report.tables().stream()
              .allMatch(
                  table ->
                      targetHead(now, table).equals(targetHead(view, table))
                          && stagingRef(now, table).equals(stagingRef(view, table)))) {
        throw e;
      }
      if (attempt == MOST_ATTEMPTS) {
        throw TarnException.failed(
            "Another writer moved %s during each of %s audits. Publish when it is quieter."
                .formatted(report.target(), attempt),
            e);
      }
      return false;
    }
  }

  /** Saves the outcome. Commits that came after the audit stay on the branch, to be audited. */
  private AuditReport close(AuditReport published, List<StagedTable> ahead) {
    AuditReport kept = published;
    String remark = "";
    if (!ahead.isEmpty()) {
      remark =
          "Commits that came after the audit are not published, and wait on "
              + report.branch()
              + ".";
      kept = published.with(ahead, List.of(), State.STAGED, remark);
    }
    try {
      dossier.save(kept);
    } catch (TarnException e) {
      // The tables are published all the same, and a later reader of the report finds that out.
      remark = (remark + " " + e.getMessage()).strip();
    }
    return published.with(State.PUBLISHED, remark);
  }

  /** Moves the target in {@code transaction}, and checks every rule on the result. */
  private AuditReport judge(LakeView view, LakeTransaction transaction) {
    List<AuditRound.Seen> seen = new ArrayList<>();
    for (StagedTable table : report.tables()) {
      OptionalLong target = targetHead(view, table);
      if (!target.equals(table.base())) {
        Reapplying.requireSafe(report, table, view, session);
      }
      transaction.bring(
          table.table(), table.base(), report.branch(), head(table), report.target(), table.key());
      seen.add(new AuditRound.Seen(table.table(), head(table), target));
    }
    LakeView published = transaction.view();
    List<RuleResult> found = new ArrayList<>();
    for (StagedTable table : report.tables()) {
      Subject subject =
          Subject.of(table, head(table), view, published, dossier.keys(table.table()));
      boolean readsAlike = subject.columns().equals(columns.put(table.table(), subject.columns()));
      for (String audit : table.audits()) {
        PlannedNode node = plan(audit, subject, published);
        int before = found.size();
        found.addAll(
            new Judge(
                    session,
                    published,
                    node,
                    subject,
                    rule -> dossier.failingRows(round, before + rule + 1))
                .results(
                    results.stream()
                        .filter(result -> readsAlike && result.node().equals(audit))
                        .toList()));
      }
    }

    results = found;
    return withRound(new AuditRound(round, Instant.now(), seen, found));
  }

  private PlannedNode plan(String audit, Subject subject, LakeView published) {
    try {
      return AuditPlanning.plan(
          surroundings, document, rules.params(), audit, subject.columns(), published);
    } catch (InvalidPipeline e) {
      throw TarnException.invalid(
          "The rules do not fit the tables as they are now. %s Correct them in the pipeline %s, and audit %s again with its new rules."
              .formatted(e.getMessage(), report.pipeline(), report.branch()));
    }
  }

  /** The first round and the latest ones are kept. */
  private AuditReport withRound(AuditRound next) {
    List<AuditRound> rounds = new ArrayList<>(report.rounds());
    if (rounds.size() == MOST_ROUNDS_KEPT) {
      rounds.remove(1);
    }
    rounds.add(next);
    return report.with(report.tables(), rounds, next.passed() ? State.PASSED : State.FAILED, "");
  }

  private long head(StagedTable table) {
    return requireNonNull(heads.get(table.table()));
  }

  private OptionalLong stagingRef(LakeView view, StagedTable table) {
    return Refs.head(view, table.table(), report.branch());
  }

  private static OptionalLong targetHead(LakeView view, StagedTable table) {
    return Refs.current(view, table.table());
  }
}
