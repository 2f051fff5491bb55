package dev.tarn.plugins.standard.file;

import dev.tarn.engine.problem.TarnException;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the {@code date-format} setting, which is spelt as for DuckDB's {@code strptime}. */
final class DateFormat {
  private static final Pattern PART = Pattern.compile("%-?(.?)|[^%]+");

  private DateFormat() {}

  /**
   * The notation that a format describes.
   *
   * @throws TarnException if it is not a format for dates
   */
  static Notation parse(String format) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    StringBuilder codes = new StringBuilder();
    // Where numbers touch, as in %Y%m%d, only their widths set them apart.
    int least = Pattern.compile("%[YymdHIMS]%[YymdHIMS]").matcher(format).find() ? 2 : 1;
    for (Matcher part = PART.matcher(format); part.find(); ) {
      String code = part.group(1);
      codes.append(code == null ? "" : code);
      switch (code) {
        case null -> builder.appendLiteral(part.group());
        case "%" -> builder.appendLiteral('%');
        case "Y" -> builder.appendValue(ChronoField.YEAR, 4);
        case "y" -> builder.appendValueReduced(ChronoField.YEAR, 2, 2, 1969);
        case "m" -> number(builder, ChronoField.MONTH_OF_YEAR, least);
        case "d" -> number(builder, ChronoField.DAY_OF_MONTH, least);
        case "H" -> number(builder, ChronoField.HOUR_OF_DAY, least);
        case "I" -> number(builder, ChronoField.CLOCK_HOUR_OF_AMPM, least);
        case "M" -> number(builder, ChronoField.MINUTE_OF_HOUR, least);
        case "S" -> number(builder, ChronoField.SECOND_OF_MINUTE, least);
        case "f", "g", "n" -> builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, false);
        case "b" -> builder.appendPattern("MMM");
        case "B" -> builder.appendPattern("MMMM");
        case "a" -> builder.appendPattern("EEE");
        case "A" -> builder.appendPattern("EEEE");
        case "p" -> builder.appendPattern("a");
        case "z" -> builder.parseLenient().appendOffset("+HH", "Z").parseStrict();
        default ->
            throw TarnException.invalid(
                "The date-format has the unknown code %s. Use %s."
                    .formatted(part.group(), "%Y %y %m %b %B %d %a %A %H %I %p %M %S %f %z"));
      }
    }
    Predicate<String> has =
        any -> any.chars().anyMatch(code -> codes.indexOf(Character.toString(code)) >= 0);
    if (!has.test("Yy")
        || !has.test("mbB")
        || has.test("I") != has.test("p")
        || (has.test("MSz") && !has.test("HI"))) {
      throw TarnException.invalid(
          "The date-format "
              + format
              + " is incomplete. It needs a year and a month, as in %d/%m/%Y,"
              + " and any time needs %H, or %I with %p.");
    }
    if (!has.test("d")) {
      builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
    }
    return new Notation.DatePattern(
        builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT));
  }

  private static void number(DateTimeFormatterBuilder builder, ChronoField field, int leastDigits) {
    builder.appendValue(field, leastDigits, 2, SignStyle.NOT_NEGATIVE);
  }
}
