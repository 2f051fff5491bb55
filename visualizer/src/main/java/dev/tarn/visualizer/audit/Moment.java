package dev.tarn.visualizer.audit;

import dev.tarn.engine.table.AuditRound;
import dev.tarn.engine.table.RuleResult;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How far a staged run has got at one beat.
 *
 * @param staged for each table, where its staging branch has stood so far, oldest first
 * @param moved for each table, where others have moved the target to since the branch began
 * @param round the rules that are shown
 * @param checked how many of them have their verdict
 */
record Moment(
    String caption,
    Phase phase,
    Map<TableName, List<Long>> staged,
    Map<TableName, List<Long>> moved,
    Optional<AuditRound> round,
    int checked) {

  enum Phase {
    /** The rules have not seen the branches as they stand. */
    WAITING,
    CHECKING,
    PASSED,
    FAILED,
    PUBLISHED,
    DISCARDED
  }

  List<Long> staged(TableName table) {
    return staged.getOrDefault(table, List.of());
  }

  List<Long> moved(TableName table) {
    return moved.getOrDefault(table, List.of());
  }

  List<RuleResult> results() {
    return round.map(AuditRound::results).orElse(List.of());
  }
}
