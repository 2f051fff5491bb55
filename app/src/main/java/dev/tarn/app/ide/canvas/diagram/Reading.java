package dev.tarn.app.ide.canvas.diagram;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.trace.Figures;
import dev.tarn.engine.trace.StreamState;
import java.util.ArrayList;
import java.util.List;

/**
 * One figure of a stream, under a node's card.
 *
 * @param text as short as it can be
 * @param words the same in full
 */
public record Reading(Kind kind, String text, String words) {
  private static final int CLOCK_LENGTH = "00:00:00".length();

  /** What is measured. */
  public enum Kind {
    RATE,
    LAG,
    WATERMARK,
    STATE,
    LATE
  }

  /** Those that say something of a node. A rate means nothing unless the stream {@code runs}. */
  static List<Reading> of(String node, StreamState stream, boolean runs) {
    Figures figures = stream.nodes().get(node);
    List<Reading> readings = new ArrayList<>();
    if (figures == null) {
      return readings;
    }
    if (runs && stream.pace() == StreamState.Pace.FLOWING) {
      String rate = figures.rateText();
      readings.add(new Reading(Kind.RATE, rate.replace(" rows", ""), "Rate: " + rate));
    }
    if (figures.gauges().containsKey(Gauge.LAG_ROWS) && (runs || figures.of(Gauge.LAG_ROWS) > 0)) {
      long lag = figures.of(Gauge.LAG_ROWS);
      readings.add(
          new Reading(
              Kind.LAG, "lag " + Counts.brief(lag), "Lag: " + Counts.of(lag, "row") + " to read"));
    }
    // A row-wise node has no gauges, and its input's watermark.
    if (!figures.gauges().isEmpty() && figures.watermark() != Micros.START) {
      String time = figures.watermarkText(stream.zone());
      readings.add(
          new Reading(
              Kind.WATERMARK,
              figures.watermark() == Micros.END
                  ? "end"
                  : time.substring(time.length() - CLOCK_LENGTH),
              "Watermark: " + time));
    }
    if (!figures.stateText().isEmpty()) {
      long bytes = figures.of(Gauge.STATE_BYTES);
      readings.add(
          new Reading(
              Kind.STATE,
              bytes > 0 ? Counts.bytes(bytes) : Counts.brief(figures.of(Gauge.STATE_ROWS)),
              "State: " + figures.stateText()));
    }
    if (!figures.lateText().isEmpty()) {
      long late = figures.of(Gauge.LATE_ROWS) + figures.of(Gauge.TOO_LATE_ROWS);
      readings.add(
          new Reading(Kind.LATE, Counts.brief(late) + " late", "Rows: " + figures.lateText()));
    }
    return readings;
  }
}
