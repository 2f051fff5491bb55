package dev.tarn.engine.trace;

import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.TableChange;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A run at one moment of its trace.
 *
 * @param fraction how far it is, from 0 to 1
 * @param nodes the nodes that have begun; the others are waiting
 * @param changes the tables changed, once they are committed; a stream's are summed
 * @param files the files written, once they are in place
 * @param notes things to tell the user, such as that an append was already made
 * @param warnings the planner's doubts about the pipeline that was run
 * @param audit the report as the run left it, if it staged its tables
 * @param upkeep the maintenance nodes that have run
 */
public record RunState(
    String run,
    String pipeline,
    Instant started,
    Duration elapsed,
    Status status,
    double fraction,
    Map<String, NodeState> nodes,
    List<TableChange> changes,
    List<String> files,
    List<String> notes,
    List<String> warnings,
    Optional<AuditReport> audit,
    Optional<Failure> failure,
    Set<String> upkeep,
    Optional<StreamState> stream) {

  /** How the note ends of an append that was skipped, since its table holds those rows. */
  public static final String APPENDED_NOTHING = " appended nothing.";

  /** Whether running again regardless would append more. Other nodes can be skipped too. */
  public boolean skippedAnAppend() {
    return notes.stream().anyMatch(note -> note.endsWith(APPENDED_NOTHING));
  }

  /** Where a run, or one of its nodes, stands. */
  public enum Status {
    RUNNING,
    DONE,
    SKIPPED,
    /** A rule failed. Its audit has this status, and so has every node that it held back. */
    REFUSED,
    FAILED,
    CANCELLED
  }

  /**
   * One node in a run.
   *
   * @param rows the rows that have left by each output; for a sink, the rows written
   */
  public record NodeState(Status status, Map<String, Long> rows) {}

  /** Why a run failed, and at which node if that is known. */
  public record Failure(Optional<String> node, String message) {}

  /** One sentence on how the run stands or ended, for a status bar. */
  public String describe() {
    return new RunWords(this).sentence();
  }

  /** What has taken effect of a run that failed, was refused or was cancelled. */
  public String remains() {
    return new RunWords(this).remains();
  }
}
