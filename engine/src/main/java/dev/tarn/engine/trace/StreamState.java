package dev.tarn.engine.trace;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.table.TableName;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The streams of a run, at one moment of its trace.
 *
 * @param zone the project's, in which its times are shown
 * @param isScripted whether it plays a script, and so starts over in every run
 * @param checkpoints how many this run has made
 * @param read the rows that its sources have given
 * @param outputs the latest rows of each, by the name that a pipeline gives it
 * @param kept the table of each output that is kept because no node reads it
 */
public record StreamState(
    ZoneId zone,
    boolean isScripted,
    Pace pace,
    long steps,
    long checkpoints,
    long read,
    Figures total,
    Map<String, Figures> nodes,
    Map<String, Tail> outputs,
    Map<String, TableName> kept) {

  /** What a stream has been told to do. */
  public enum Pace {
    FLOWING,
    PAUSED,
    STOPPING
  }

  /**
   * The latest rows that were recorded of an output.
   *
   * @param rows oldest first
   * @param count how many rows it has carried in this run
   * @param isWhole whether these are all that it has carried since the stream began
   */
  public record Tail(
      List<Column> columns, EdgeKind kind, List<Seen> rows, long count, boolean isWhole) {}

  /** A row, with the number and the processing time of its step. */
  public record Seen(long step, long now, Passage.Row row) {}

  /** Its figures in one line, for while it runs. */
  public String describe() {
    long lag = total.of(Gauge.LAG_ROWS);
    return Stream.of(
            switch (pace) {
              case FLOWING -> total.rateText();
              case PAUSED -> "paused at step " + Counts.grouped(steps);
              case STOPPING -> "stopping";
            },
            Counts.brief(read) + " read",
            lag == 0 ? "" : "lag " + Counts.brief(lag),
            total.watermark() == Micros.START ? "" : "watermark " + total.watermarkText(zone),
            total.lateText(),
            Counts.of(checkpoints, "checkpoint"))
        .filter(part -> !part.isEmpty())
        .collect(joining(" · "));
  }
}
