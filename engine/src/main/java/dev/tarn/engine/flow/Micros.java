package dev.tarn.engine.flow;

import dev.tarn.engine.data.DataType;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Times in a stream: microseconds since 1970, in a {@code long}. */
public final class Micros {
  /** Before every time. A watermark starts here. */
  public static final long START = Long.MIN_VALUE;

  /** After every time: the watermark of a stream that has ended, and a timer that is not set. */
  public static final long END = Long.MAX_VALUE;

  private Micros() {}

  public static long of(Instant time) {
    return Math.addExact(
        Math.multiplyExact(time.getEpochSecond(), 1_000_000), time.getNano() / 1000);
  }

  public static long of(Duration length) {
    return TimeUnit.MICROSECONDS.convert(length);
  }

  public static Instant instant(long time) {
    return Instant.EPOCH.plus(time, ChronoUnit.MICROS);
  }

  /** A sum that stops at the two ends, and leaves a time that is at one there. */
  public static long plus(long time, long length) {
    if (time == START || time == END) {
      return time;
    }
    long sum = time + length;
    boolean overflowed = ((time ^ sum) & (length ^ sum)) < 0;
    return overflowed ? (length > 0 ? END : START) : sum;
  }

  /** SQL for the {@code timestamptz} at a number of microseconds. */
  public static String instantSql(String micros) {
    return "make_timestamptz(CAST(" + micros + " AS BIGINT))";
  }

  /**
   * SQL for the microseconds of a date or a timestamp. One without a zone is in the project's.
   *
   * @return empty if the type is no time
   */
  public static Optional<String> sql(String value, DataType type, ZoneId zone) {
    String name = type.sql().toUpperCase(Locale.ROOT);
    if (!name.matches("DATE|TIMESTAMP(_[MN]?S|TZ| WITH TIME ZONE)?")) {
      return Optional.empty();
    }
    // Converting to an instant costs more than all else that a stream does with most rows.
    boolean isInstant =
        type == DataType.Simple.TIMESTAMPTZ || zone.normalized().equals(java.time.ZoneOffset.UTC);
    return Optional.of(
        "epoch_us(" + (isInstant ? value : "CAST(" + value + " AS TIMESTAMPTZ)") + ")");
  }
}
