package dev.tarn.engine.table;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.problem.TarnException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a run staged, what its audits found, and what became of it.
 *
 * @param branch the staging branch, which has this name in each of the tables, and names the report
 * @param target the branch that the run wrote for, such as main
 * @param rounds each time that the rules were checked, oldest first
 * @param files the files that the run would have written, had it passed at once
 * @param again whether the run was told to append even what had been appended before
 * @param checkpoint the number of the stream's checkpoint that was staged; 0 for a batch
 * @param remark what else there is to know of its state, such as why it is not published; or empty
 */
public record AuditReport(
    String branch,
    String run,
    String pipeline,
    String target,
    Instant started,
    List<StagedTable> tables,
    List<String> files,
    boolean again,
    long checkpoint,
    List<AuditRound> rounds,
    State state,
    String remark) {
  /** The summary key for the staging branch that a run wrote a snapshot to. */
  public static final String STAGED_ON = "tarn.staged-on";

  private static final Pattern BRANCH = Pattern.compile("audit_[a-z0-9_]+_[1-9][0-9]{0,8}");

  /** Where a staged run stands. */
  public enum State {
    /** It is on its branch, and no audit of it has ended. */
    STAGED,
    /** A rule failed in the last round. */
    FAILED,
    /** The last round passed, but it is not published yet. */
    PASSED,
    PUBLISHED,
    DISCARDED;

    /** Whether its branch is still there, to be mended, published or discarded. */
    public boolean isOpen() {
      return this != PUBLISHED && this != DISCARDED;
    }
  }

  public AuditReport {
    tables = List.copyOf(tables);
    files = List.copyOf(files);
    rounds = List.copyOf(rounds);
  }

  /** Whether a name has the form of a staging branch's, such as {@code audit_orders_7}. */
  public static boolean isStagingBranch(String name) {
    return BRANCH.matcher(name).matches();
  }

  public Optional<AuditRound> lastRound() {
    return rounds.isEmpty() ? Optional.empty() : Optional.of(rounds.getLast());
  }

  /** What each rule found in the last round. */
  public List<RuleResult> results() {
    return lastRound().map(AuditRound::results).orElse(List.of());
  }

  /** Those of one audit node. */
  public List<RuleResult> results(String node) {
    return results().stream().filter(result -> result.node().equals(node)).toList();
  }

  /** Whether the last round saw commits on the branch after the run's own. */
  public boolean isMended(StagedTable table) {
    return lastRound()
        .flatMap(round -> round.seen(table.table()))
        .filter(seen -> seen.snapshot() != table.snapshot())
        .isPresent();
  }

  public Optional<StagedTable> table(TableName name) {
    return tables.stream().filter(staged -> staged.table().equals(name)).findFirst();
  }

  /** The same run, later on. */
  public AuditReport with(
      List<StagedTable> newTables, List<AuditRound> newRounds, State newState, String newRemark) {
    return new AuditReport(
        branch,
        run,
        pipeline,
        target,
        started,
        newTables,
        files,
        again,
        checkpoint,
        newRounds,
        newState,
        newRemark);
  }

  /** The same run in another state. */
  public AuditReport with(State newState, String newRemark) {
    return with(tables, rounds, newState, newRemark);
  }

  public AuditReport remarking(String sentence) {
    return with(state, (remark + " " + sentence).strip());
  }

  /** One or two sentences on where it stands. */
  public String describe() {
    String rules = RuleResult.tally(results());
    return switch (state) {
      case STAGED -> "Staged on " + branch + ", and not audited yet.";
      case FAILED ->
          checkpoint == 0
              ? rules + ". Nothing was published; the rows wait on " + branch + "."
              : "%s. Checkpoint %s was not made; its rows can be seen on %s."
                  .formatted(rules, checkpoint, branch);
      case PASSED -> rules + ". " + branch + " is not published yet.";
      case PUBLISHED ->
          (results().isEmpty() ? "" : rules + ". ")
              + "Published "
              + (tables.size() > 3
                  ? Counts.of(tables.size(), "table")
                  : tables.stream()
                      .map(staged -> staged.table().toString())
                      .collect(Collectors.joining(" and ")))
              + " to "
              + target
              + ".";
      case DISCARDED -> branch + " was discarded, and " + target + " never had its rows.";
    };
  }

  /**
   * What to tell somebody who asked for it to be published.
   *
   * @throws TarnException of the kind {@code REFUSED}, naming the rules, if it failed them
   */
  public String orRefused() {
    if (state == State.FAILED) {
      throw TarnException.refused(
          explain()
              + results().stream()
                  .filter(rule -> rule.verdict() == RuleResult.Verdict.FAILED)
                  .map(rule -> "\n  " + rule.title() + ": " + rule.finding())
                  .collect(Collectors.joining()));
    }
    return explain();
  }

  /** Whether it may be published by hand. A stream's rows go only with its offsets and state. */
  public boolean canBePublished() {
    return state.isOpen() && checkpoint == 0;
  }

  /** What to do about a checkpoint that was not made. */
  public String streamRemedy() {
    return "Correct the rows at their source, filter them out or change the rule, and run %s again: it reads them anew from its last checkpoint, and discards %s."
        .formatted(pipeline, branch);
  }

  /** Where it stands, with its remark. */
  public String explain() {
    return (describe() + " " + remark).strip();
  }
}
