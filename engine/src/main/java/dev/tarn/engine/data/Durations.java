package dev.tarn.engine.data;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lengths of time as pipelines spell them: 500ms, 30s, 2m, 1h, 7d. */
public final class Durations {
  private static final Pattern SPELLING = Pattern.compile("(\\d{1,9}) ?([a-z]+)");
  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "ms",
          ChronoUnit.MILLIS,
          "s",
          ChronoUnit.SECONDS,
          "m",
          ChronoUnit.MINUTES,
          "h",
          ChronoUnit.HOURS,
          "d",
          ChronoUnit.DAYS);

  private Durations() {}

  /** In the largest unit that gives a whole number. */
  public static String spell(Duration duration) {
    if (duration.isZero()) {
      return "0s";
    }
    long millis = duration.toMillis();
    return UNITS.entrySet().stream()
        .filter(unit -> millis % unit.getValue().getDuration().toMillis() == 0)
        .max(Map.Entry.comparingByValue())
        .map(unit -> millis / unit.getValue().getDuration().toMillis() + unit.getKey())
        .orElseThrow();
  }

  /** Empty if the text is no duration. */
  public static Optional<Duration> parse(String text) {
    Matcher parts = SPELLING.matcher(text.strip());
    return parts.matches()
        ? Optional.ofNullable(UNITS.get(parts.group(2)))
            .map(unit -> Duration.of(Long.parseLong(parts.group(1)), unit))
        : Optional.empty();
  }
}
