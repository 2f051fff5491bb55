package dev.tarn.engine.data;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers of things, written the same way in every locale. */
public final class Counts {
  private Counts() {}

  /** Such as "1 row" and "1,204 rows". The noun must make its plural with an s. */
  public static String of(long count, String noun) {
    return grouped(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Such as "23 ms" and "1.4 s". */
  public static String time(Duration took) {
    long millis = took.toMillis();
    return millis < 1_000 ? millis + " ms" : String.format(Locale.ROOT, "%.1f s", millis / 1e3);
  }

  /** Such as "1,204". */
  public static String grouped(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  /** Such as "9,999", "12k" and "3.4M". */
  public static String brief(long count) {
    if (count < 10_000) {
      return grouped(count);
    }
    double size = count / 1e3;
    int unit = 0;
    for (; size >= 999.5 && unit < 3; size /= 1e3) {
      unit++;
    }
    return String.format(Locale.ROOT, size < 9.95 ? "%.1f%s" : "%.0f%s", size, "kMBT".charAt(unit));
  }

  /** Such as "512 B" and "3.4 MB". A kB is 1,024 bytes, as in tables' target sizes. */
  public static String bytes(long count) {
    List<String> units = List.of("B", "kB", "MB", "GB", "TB", "PB", "EB");
    double size = count;
    int unit = 0;
    for (; size >= 999.5; size /= 1024) {
      unit++;
    }
    return String.format(
        Locale.ROOT, unit > 0 && size < 9.95 ? "%.1f %s" : "%.0f %s", size, units.get(unit));
  }

  /** Reads a size as {@link #bytes} spells it; empty if the text is none. */
  public static Optional<Long> parseBytes(String text) {
    Matcher parts = Pattern.compile("(?i)(\\d{1,9}(?:\\.\\d+)?) ?([kmgt]?)b").matcher(text.strip());
    if (!parts.matches()) {
      return Optional.empty();
    }
    int unit = List.of("", "k", "m", "g", "t").indexOf(Sql.fold(parts.group(2)));
    return Optional.of((long) (Double.parseDouble(parts.group(1)) * Math.pow(1024, unit)));
  }
}
