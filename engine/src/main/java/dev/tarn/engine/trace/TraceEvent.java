package dev.tarn.engine.trace;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.TableChange;
import dev.tarn.engine.table.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Something that a run did. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "event")
@JsonSubTypes({
  @JsonSubTypes.Type(TraceEvent.StepBegan.class),
  @JsonSubTypes.Type(TraceEvent.Entered.class),
  @JsonSubTypes.Type(TraceEvent.StreamBegan.class),
  @JsonSubTypes.Type(TraceEvent.Stepped.class),
  @JsonSubTypes.Type(TraceEvent.Gauged.class),
  @JsonSubTypes.Type(TraceEvent.Checkpointed.class),
  @JsonSubTypes.Type(TraceEvent.Maintained.class),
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
  /** The bounded sources gave their rows, as step 1. */
  record StepBegan(long step) implements TraceEvent {}

  /**
   * The run's streams have opened.
   *
   * @param checkpoint the number of the one that they go on from; 0 if they start over
   * @param outputs by {@code node} or {@code node.port}
   * @param kept the table of each output that is kept because no node reads it
   */
  record StreamBegan(
      String zone,
      boolean scripted,
      long checkpoint,
      List<String> sources,
      Map<String, Shape> outputs,
      Map<String, TableName> kept)
      implements TraceEvent {}

  /** A stream's output: its columns' names and types, in their order, and its kind. */
  record Shape(Map<String, String> columns, EdgeKind kind) {
    public static Shape of(List<Column> columns, EdgeKind kind) {
      Map<String, String> types = new LinkedHashMap<>();
      columns.forEach(column -> types.put(column.name(), column.type().sql()));
      return new Shape(types, kind);
    }
  }

  /**
   * A stream took a step, at the processing time {@code now}.
   *
   * @param outputs those that had rows, or whose watermark moved
   */
  record Stepped(long step, long now, Map<String, Passage> outputs) implements TraceEvent {
    private static final int FRAME = 8;

    /** Roughly how many values a step's record holds for one output. */
    public static long weight(long rows, int columns, int moves) {
      return FRAME + rows * (columns + Carried.COLUMNS.size()) + 2L * moves;
    }

    long weight() {
      long sum = FRAME;
      for (Passage passage : outputs.values()) {
        List<Passage.Row> rows = passage.rows();
        int columns = rows.isEmpty() ? 0 : rows.getFirst().cells().size();
        sum += weight(rows.size(), columns, passage.moves().size());
      }
      return sum;
    }
  }

  /** A sample of a stream's figures, by node. */
  record Gauged(StreamState.Pace pace, long steps, Map<String, Figures> nodes)
      implements TraceEvent {}

  /**
   * A stream's tables, offsets and state were committed, up to and with a step.
   *
   * @param changes with the snapshots that it made
   * @param totals for each table, the sums over the run's checkpoints and the latest snapshot
   */
  record Checkpointed(long number, long step, List<TableChange> changes, List<TableChange> totals)
      implements TraceEvent {}

  /** A maintenance node has had its {@code turn}, counted from 1. */
  record Maintained(String node, long turn, String sentence) implements TraceEvent {}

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
