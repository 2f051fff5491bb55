package dev.tarn.plugins.standard.file;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.flow.Micros;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A date, a time of day, or both. Only a time can have an offset. */
record Moment(
    @Nullable LocalDate date,
    @Nullable LocalTime time,
    @Nullable ZoneOffset offset,
    boolean neutral,
    boolean plain,
    boolean doubtful)
    implements Token {
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(\\d{4})([-/]|\\.(?=\\d\\d\\.\\d\\d))(\\d\\d?)\\2(\\d\\d?)");
  private static final Pattern YEAR_LAST = Pattern.compile("(\\d\\d?)([-/.])(\\d\\d?)\\2(\\d{4})");
  private static final Pattern DAY_NAME_YEAR =
      Pattern.compile("(\\d\\d?)[- ]([A-Za-z]{3,9})[- ](\\d{4})");
  private static final Pattern NAME_DAY_YEAR =
      Pattern.compile("([A-Za-z]{3,9})\\.? (\\d\\d?),? (\\d{4})");
  private static final Pattern TIME =
      Pattern.compile(
          "(\\d\\d?):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?(?: ?([AaPp])[Mm])?(?:"
              + " ?(Z|UTC|[-+]\\d\\d(?::?\\d\\d)?))?");
  private static final Pattern BEFORE_TIME = Pattern.compile("T|,? ");

  /** Reads a date with an optional time, or gives null. With dots, the day always comes first. */
  static @Nullable Moment parse(String text, boolean dayFirst) {
    try {
      Moment usual = parseUsual(text);
      return usual != null ? usual : parseUnusual(text, dayFirst);
    } catch (DateTimeException noSuchDay) {
      return null;
    }
  }

  /** Reads a time of day, or gives null. Without seconds, it could as well be a score. */
  static @Nullable Moment parseTime(String text) {
    try {
      return withTime(null, text, 0, true, text.indexOf(':') == 2);
    } catch (DateTimeException noSuchTime) {
      return null;
    }
  }

  /** Most values are ISO 8601, and a regular expression would take most of their time. */
  private static @Nullable Moment parseUsual(String text) {
    String shape = "0000-00-00 00:00:00";
    if (text.length() != shape.length() && text.length() != shape.indexOf(' ')) {
      return null;
    }
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if ((next >= '0' && next <= '9' ? '0' : next == 'T' ? ' ' : next) != shape.charAt(i)) {
        return null;
      }
    }
    return new Moment(
        LocalDate.of(Integer.parseInt(text, 0, 4, 10), pair(text, 5), pair(text, 8)),
        text.length() < shape.length()
            ? null
            : LocalTime.of(pair(text, 11), pair(text, 14), pair(text, 17)),
        null,
        true,
        true,
        false);
  }

  private static int pair(String text, int start) {
    return 10 * (text.charAt(start) - '0') + text.charAt(start + 1) - '0';
  }

  private static @Nullable Moment parseUnusual(String text, boolean dayFirst) {
    Matcher parts = YEAR_FIRST.matcher(text);
    LocalDate date;
    boolean neutral = true;
    boolean plain = false;
    if (parts.lookingAt()) {
      date = LocalDate.of(number(parts, 1), number(parts, 3), number(parts, 4));
      plain = parts.end() == 10 && parts.group(2).equals("-");
    } else if (parts.usePattern(YEAR_LAST).lookingAt()) {
      neutral = parts.group(2).equals(".");
      plain = !parts.group(2).equals("-");
      int day = neutral || dayFirst ? 1 : 3;
      date = LocalDate.of(number(parts, 4), number(parts, 4 - day), number(parts, day));
    } else if (parts.usePattern(DAY_NAME_YEAR).lookingAt()) {
      date = LocalDate.of(number(parts, 3), month(parts.group(2)), number(parts, 1));
    } else if (parts.usePattern(NAME_DAY_YEAR).lookingAt()) {
      date = LocalDate.of(number(parts, 3), month(parts.group(1)), number(parts, 2));
    } else {
      return null;
    }
    if (parts.end() == text.length()) {
      return new Moment(date, null, null, neutral, plain, false);
    }
    Matcher gap = BEFORE_TIME.matcher(text).region(parts.end(), text.length());
    return gap.lookingAt() ? withTime(date, text, gap.end(), neutral, plain) : null;
  }

  private static @Nullable Moment withTime(
      @Nullable LocalDate date, String text, int start, boolean neutral, boolean plain) {
    Matcher parts = TIME.matcher(text).region(start, text.length());
    if (!parts.matches()) {
      return null;
    }
    int hour = number(parts, 1);
    String half = parts.group(5);
    if (half != null) {
      hour =
          ChronoField.CLOCK_HOUR_OF_AMPM.checkValidIntValue(hour) % 12
              + (half.equalsIgnoreCase("p") ? 12 : 0);
    }
    boolean seconds = parts.group(3) != null;
    String fraction = Objects.toString(parts.group(4), "");
    String zone = parts.group(6);
    return new Moment(
        date,
        LocalTime.of(
            hour,
            number(parts, 2),
            seconds ? number(parts, 3) : 0,
            Integer.parseInt(fraction + "0".repeat(9 - fraction.length()))),
        zone == null ? null : zone.equals("UTC") ? ZoneOffset.UTC : ZoneOffset.of(zone),
        neutral,
        plain && (seconds || text.indexOf('-') < 0) && half == null && text.indexOf(' ', start) < 0,
        date == null && (!seconds || zone != null));
  }

  private static int number(Matcher parts, int group) {
    return Integer.parseInt(parts.group(group));
  }

  /** The month with this English name or the start of it; else 0, which no date has. */
  private static int month(String name) {
    for (Month month : Month.values()) {
      if (month.name().regionMatches(true, 0, name, 0, name.length())) {
        return month.getValue();
      }
    }
    return 0;
  }

  /** Whether the type holds all of it. */
  boolean fits(DataType type) {
    long nanos = time == null ? 0 : time.getLong(ChronoField.NANO_OF_SECOND);
    boolean local = date != null && offset == null;
    return switch ((Simple) type) {
      case DATE -> local && (time == null || time.equals(LocalTime.MIDNIGHT));
      case TIME -> date == null && offset == null && nanos % 1000 == 0;
      case TIMETZ -> date == null && nanos % 1000 == 0;
      case TIMESTAMP_S -> local && nanos == 0;
      case TIMESTAMP_MS -> local && nanos % 1_000_000 == 0;
      case TIMESTAMP -> local && nanos % 1000 == 0;
      case TIMESTAMP_NS -> date != null && local && date.getYear() > 1677 && date.getYear() < 2262;
      default -> date != null && nanos % 1000 == 0;
    };
  }

  /** Its microseconds since 1970, in a zone that any offset overrules. */
  long micros(ZoneId zone) {
    return micros(
        requireNonNull(date).atTime(time == null ? LocalTime.MIDNIGHT : time),
        offset == null ? zone : offset);
  }

  /** As in DuckDB, a local time that occurs twice is the later. */
  static long micros(LocalDateTime local, ZoneId zone) {
    return Micros.of(local.atZone(zone).withLaterOffsetAtOverlap().toInstant());
  }

  /** The type that it would have by itself. */
  Simple type() {
    if (date == null) {
      return Simple.TIME;
    }
    return offset != null ? Simple.TIMESTAMPTZ : time != null ? Simple.TIMESTAMP : Simple.DATE;
  }

  @Override
  public String text() {
    if (time == null) {
      return String.valueOf(date);
    }
    // LocalTime leaves out seconds that are zero, and DuckDB takes no offset without them.
    return (date == null ? "" : date + " ")
        + time
        + (time.getSecond() == 0 && time.getNano() == 0 ? ":00" : "")
        + (offset == null ? "" : offset);
  }
}
