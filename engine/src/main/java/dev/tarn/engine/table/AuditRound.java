package dev.tarn.engine.table;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One check of all of a staged run's rules.
 *
 * @param number from 1, in the order of a report's rounds
 */
public record AuditRound(int number, Instant at, List<Seen> tables, List<RuleResult> results) {
  /**
   * What was audited of one table.
   *
   * @param snapshot the head of the staging branch
   * @param target the head of the target. If it is not the staging branch's base, the rules saw the
   *     branch's changes applied to it.
   */
  public record Seen(TableName table, long snapshot, OptionalLong target) {}

  public AuditRound {
    tables = List.copyOf(tables);
    results = List.copyOf(results);
  }

  public boolean passed() {
    return RuleResult.worst(results) != RuleResult.Verdict.FAILED;
  }

  public Optional<Seen> seen(TableName table) {
    return tables.stream().filter(seen -> seen.table().equals(table)).findFirst();
  }

  /** Whether it saw the same snapshots as another, and gave the same rules the same verdicts. */
  public boolean repeats(AuditRound other) {
    return tables.equals(other.tables) && verdicts().equals(other.verdicts());
  }

  private List<?> verdicts() {
    return results.stream().map(result -> List.of(result.title(), result.verdict())).toList();
  }
}
