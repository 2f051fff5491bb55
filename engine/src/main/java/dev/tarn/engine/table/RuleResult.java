package dev.tarn.engine.table;

import dev.tarn.engine.data.Counts;
import java.util.Comparator;
import java.util.List;

/**
 * What one rule found.
 *
 * @param node the audit node that has the rule
 * @param title the rule in a few words, such as {@code amount >= 0}
 * @param failing the number of rows that break it; 0 for a rule on all the rows together
 * @param finding a few words, such as "2 of 1,204 rows fail"
 * @param rowsFile the name of the Parquet file with failing rows, in the report's folder; or empty
 */
public record RuleResult(
    String node,
    TableName table,
    String title,
    Verdict verdict,
    long failing,
    String finding,
    String rowsFile) {
  /** At most so many failing rows are kept for a rule. All are counted. */
  public static final int MOST_ROWS_KEPT = 100_000;

  /** From best to worst. */
  public enum Verdict {
    PASSED,
    /** It is broken, but only warns. */
    WARNED,
    FAILED
  }

  public static Verdict worst(List<RuleResult> results) {
    return results.stream()
        .map(RuleResult::verdict)
        .max(Comparator.naturalOrder())
        .orElse(Verdict.PASSED);
  }

  /** Such as "All 5 rules passed" and "2 of 5 rules failed, and 1 warned". */
  public static String tally(List<RuleResult> results) {
    long failed = results.stream().filter(result -> result.verdict == Verdict.FAILED).count();
    long warned = results.stream().filter(result -> result.verdict == Verdict.WARNED).count();
    if (results.size() == 1) {
      return "The rule " + (failed > 0 ? "failed" : warned > 0 ? "warned" : "passed");
    }
    String rules = Counts.of(results.size(), "rule");
    if (failed + warned == 0) {
      return "All " + rules + " passed";
    }
    return (failed > 0 ? failed + " of " + rules + " failed" : "")
        + (failed > 0 ? "" : (results.size() - warned) + " of " + rules + " passed")
        + (warned > 0 ? ", and " + warned + " warned" : "");
  }
}
