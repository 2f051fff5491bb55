package dev.tarn.engine.node;

import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import dev.tarn.engine.table.TableWrite;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a node stands for. */
public sealed interface Operation {
  /**
   * Queries over the node's inputs, which the planner fuses with their neighbours.
   *
   * @param queries one SELECT for each output
   * @param keeps the condition, if the node does nothing but keep the rows that meet it; a table
   *     scan before it can then skip files
   * @param key columns in which no two rows of the main output are alike, unless users' SQL unnests
   */
  record Transform(
      Map<String, String> queries, Reach reach, Optional<Fragment> keeps, List<String> key)
      implements Operation {
    public Transform(Map<String, String> queries, Reach reach, Optional<Fragment> keeps) {
      this(queries, reach, keeps, List.of());
    }
  }

  /** Rows from outside the lake. */
  record Read(Source source) implements Operation {}

  /** A stream's rows. */
  record Follow(Feed feed) implements Operation {}

  /** A computation that remembers earlier rows. */
  record Operate(Operator operator) implements Operation {}

  /** Rows to outside the lake. The node's output is its input. */
  record Write(Sink sink) implements Operation {}

  /** One version of a lake table. */
  record ReadTable(TableName table, TableVersion version) implements Operation {}

  /** A write that joins the run's commit. The node's output is the table as staged. */
  record WriteTable(TableWrite write) implements Operation {}

  /** Rules for the table that its input writes. They hold back all of the run's writes. */
  record Audit(List<Rule> rules) implements Operation {}

  /** Lets the run's writes take effect once every audit has passed. */
  record Publish() implements Operation {}

  /**
   * Maintenance of a table, once the run has committed. Only more of it may follow the node, whose
   * preview is its plan.
   *
   * @param every how often it also runs between the checkpoints of a stream
   */
  record Maintain(Maintenance request, Optional<Duration> every) implements Operation {}

  /**
   * How much of its input a transform needs to make a row. That decides the kind of its edges, and
   * whether its rows need counting apart from its input's.
   */
  enum Reach {
    /** Each row becomes exactly one row. */
    ONE_FOR_ONE,
    /** Each row becomes exactly one row, whose values or place can depend on the others. */
    ONE_FOR_ONE_IN_CONTEXT,
    /** Each row becomes any number of rows, whatever the others are. */
    ROW_BY_ROW,
    /** A row can depend on all the others. */
    WHOLE_INPUT;

    public boolean keepsCount() {
      return this == ONE_FOR_ONE || this == ONE_FOR_ONE_IN_CONTEXT;
    }

    /** Whether a row's fate is settled when it arrives, so that a stream needs no state for it. */
    public boolean isRowWise() {
      return this == ONE_FOR_ONE || this == ROW_BY_ROW;
    }

    /** The reach of doing both things. */
    public Reach and(Reach other) {
      boolean rowWise = isRowWise() && other.isRowWise();
      if (keepsCount() && other.keepsCount()) {
        return rowWise ? ONE_FOR_ONE : ONE_FOR_ONE_IN_CONTEXT;
      }
      return rowWise ? ROW_BY_ROW : WHOLE_INPUT;
    }
  }

  static Operation transform(Reach reach, String query) {
    return new Transform(Map.of(NodeType.MAIN, query), reach, Optional.empty());
  }

  /** A query over its whole input that gives one row for each value of a key. */
  static Operation keyed(String query, List<String> key) {
    return new Transform(Map.of(NodeType.MAIN, query), Reach.WHOLE_INPUT, Optional.empty(), key);
  }
}
