package dev.tarn.engine.trace;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Micros;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;

/**
 * How a node of a stream, or the whole stream, is doing.
 *
 * @param rate the rows that have lately left it in a second
 * @param watermark that of its output, as in {@link Micros}
 */
public record Figures(double rate, long watermark, Map<Gauge, Long> gauges) {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  /** The sources' rate and least watermark, and the sums of all nodes' gauges. */
  static Figures total(Collection<Figures> sources, Collection<Figures> all) {
    Map<Gauge, Long> sums = new EnumMap<>(Gauge.class);
    all.forEach(node -> node.gauges.forEach((gauge, value) -> sums.merge(gauge, value, Long::sum)));
    return new Figures(
        sources.stream().mapToDouble(Figures::rate).sum(),
        sources.stream().mapToLong(Figures::watermark).min().orElse(Micros.START),
        sums);
  }

  /** 0 if the node has no such gauge. */
  public long of(Gauge gauge) {
    return gauges.getOrDefault(gauge, 0L);
  }

  /** Such as "12k rows/s". */
  public String rateText() {
    return (rate > 0 && rate < 9.95
            ? String.format(Locale.ROOT, "%.1f", rate)
            : Counts.brief(Math.round(rate)))
        + " rows/s";
  }

  /** Such as "2026-03-01 10:02:00", "none" or "end of time". */
  public String watermarkText(ZoneId zone) {
    return timeText(watermark, zone);
  }

  /** A time of a stream to the second, or a word for one of its two ends. */
  public static String timeText(long time, ZoneId zone) {
    return time == Micros.START
        ? "none"
        : time == Micros.END ? "end of time" : TIME.format(Micros.instant(time).atZone(zone));
  }

  /** Such as "1,204 rows, 3.4 MB"; empty if nothing is remembered. */
  public String stateText() {
    return both(
        of(Gauge.STATE_ROWS) == 0 ? "" : Counts.of(of(Gauge.STATE_ROWS), "row"),
        of(Gauge.STATE_BYTES) == 0 ? "" : Counts.bytes(of(Gauge.STATE_BYTES)));
  }

  /** Such as "3 late, 1 too late"; empty if all rows were on time. */
  public String lateText() {
    return both(
        of(Gauge.LATE_ROWS) == 0 ? "" : Counts.grouped(of(Gauge.LATE_ROWS)) + " late",
        of(Gauge.TOO_LATE_ROWS) == 0 ? "" : Counts.grouped(of(Gauge.TOO_LATE_ROWS)) + " too late");
  }

  private static String both(String one, String other) {
    return one.isEmpty() || other.isEmpty() ? one + other : one + ", " + other;
  }
}
