package dev.tarn.engine.trace;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.TableChange;
import java.util.List;
import java.util.Map;

/** Something that a run did. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "event")
@JsonSubTypes({
  @JsonSubTypes.Type(TraceEvent.StepBegan.class),
  @JsonSubTypes.Type(TraceEvent.Entered.class),
  @JsonSubTypes.Type(TraceEvent.Counted.class),
  @JsonSubTypes.Type(TraceEvent.Noted.class),
  @JsonSubTypes.Type(TraceEvent.Warned.class),
  @JsonSubTypes.Type(TraceEvent.Restarted.class),
  @JsonSubTypes.Type(TraceEvent.Audited.class),
  @JsonSubTypes.Type(TraceEvent.Committed.class),
  @JsonSubTypes.Type(TraceEvent.Published.class),
  @JsonSubTypes.Type(TraceEvent.Ended.class)
})
public sealed interface TraceEvent {
  /** The sources gave their next rows. A batch has one step, number 1. */
  record StepBegan(long step) implements TraceEvent {}

  /** Nodes came to have a new status. */
  record Entered(RunState.Status status, List<String> nodes) implements TraceEvent {}

  /**
   * A sample of the progress so far, which makes the earlier ones needless.
   *
   * @param rows by output, spelt {@code node} or {@code node.port}
   */
  record Counted(Map<String, Long> rows, double fraction) implements TraceEvent {}

  /** There is something to tell the user. */
  record Noted(String note) implements TraceEvent {}

  /** The planner had a doubt, at a node or else at the empty name. */
  record Warned(String node, String message) implements TraceEvent {}

  /** The work so far was dropped, to start over with better types. */
  record Restarted() implements TraceEvent {}

  /** The run staged its tables, or their audits have got further. */
  record Audited(AuditReport report) implements TraceEvent {}

  /** Tables changed, together. */
  record Committed(List<TableChange> changes) implements TraceEvent {}

  /** A file was put in place. */
  record Published(String target) implements TraceEvent {}

  /**
   * The run is over.
   *
   * @param node the node that failed, or empty
   * @param message why the run failed, or empty
   */
  record Ended(RunState.Status status, String node, String message) implements TraceEvent {}
}
