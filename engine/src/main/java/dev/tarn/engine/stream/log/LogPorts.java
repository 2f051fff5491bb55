package dev.tarn.engine.stream.log;

import dev.tarn.engine.node.Draft;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.stream.time.EventTime;
import java.util.List;

/** The outputs of the nodes that follow the lake. */
public final class LogPorts {
  /** The output for the rows that have no event time. */
  static final String REJECTS = "rejects";

  private LogPorts() {}

  /** Only a node that reads event times can reject a row. */
  public static List<String> of(Draft draft) {
    return draft.text(EventTime.COLUMN).isEmpty()
        ? List.of(NodeType.MAIN)
        : List.of(NodeType.MAIN, REJECTS);
  }
}
