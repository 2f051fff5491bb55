package dev.tarn.engine.stream.log;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Feed;
import dev.tarn.engine.flow.Output;
import dev.tarn.engine.node.Followed;
import dev.tarn.engine.node.NodeContext;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.stream.time.EventTime;
import dev.tarn.engine.table.TableCommits;
import dev.tarn.engine.table.TableInfo;
import dev.tarn.engine.table.TableName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the feeds of the lake have in common, as planned.
 *
 * @param columns those of the rows that it gives
 * @param times the one of them that holds event times, if any does
 * @param rejects whether a node takes the rows that have no event time
 */
record Origin(
    Followed followed,
    List<Column> columns,
    EventTime time,
    Optional<Column> times,
    boolean rejects) {
  static Origin of(NodeContext node, Followed followed, List<Column> columns) {
    return new Origin(
        followed,
        columns,
        EventTime.of(node),
        EventTime.find(node, columns),
        node.isConnected(LogPorts.REJECTS));
  }

  TableName table() {
    return followed.table();
  }

  Map<String, Output> outputs(Edge edge) {
    Map<String, Output> outputs = new LinkedHashMap<>();
    outputs.put(NodeType.MAIN, new Output(columns, edge));
    times.ifPresent(_ -> outputs.put(LogPorts.REJECTS, new Output(columns, edge)));
    return outputs;
  }

  String identity() {
    return table() + times.map(column -> " at " + column.name()).orElse("");
  }

  /**
   * The table as it is now.
   *
   * @param id that of the table that has been read; empty if none has
   * @return empty if the table is yet to be made
   */
  Optional<TableCommits> pin(Feed.Terms terms, String id) {
    Optional<TableCommits> now = terms.lake().pin(table());
    if (!id.isEmpty() && now.filter(found -> found.id().equals(id)).isEmpty()) {
      throw TarnException.failed(
          "%s has been dropped or renamed since this stream read it. Give it its name back, or start over with --reset."
              .formatted(table()));
    }
    if (now.isEmpty() && !terms.follows()) {
      throw TarnException.failed(
          "%s does not exist yet. Run the pipeline that writes it first, or add --follow to wait for it."
              .formatted(table()));
    }
    return now;
  }

  /** Has the run planned again unless the table has the columns that were planned for. */
  void requireColumns(TableInfo now) {
    if (!now.columns().equals(followed.columns())) {
      throw new Feed.Relearned("The columns of " + table() + " have changed.");
    }
  }
}
