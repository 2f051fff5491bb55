package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.DataType.Simple;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number.
 *
 * @param whole how many digits are before the point, leading zeros aside
 * @param scale how many are after it
 */
record Numeral(String text, int whole, int scale, boolean neutral, boolean plain, boolean doubtful)
    implements Token {
  private static final int DIGITS_OF_ANY_DOUBLE = 15;
  private static final int DIGITS_OF_A_DOUBLE = 17;
  private static final Pattern WITH_POINT = spelling('.', ',');
  private static final Pattern WITH_COMMA = spelling(',', '.');
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)nan|[-+]?inf(inity)?");

  private static Pattern spelling(char mark, char group) {
    return Pattern.compile(
        ("(?<sign>[-+\u2212(])?(?=[%1$s]?\\d)(?<whole>\\d*|[1-9]\\d{0,2}(?<group>[%2$s"
                + " '\u2019\u00A0\u202F])\\d{3}(?:\\k<group>\\d{3}){0,12})"
                + "(?:[%1$s](?<fraction>\\d*))?(?:[eE](?<exponent>[-+]?\\d{1,3}))?(?<end>[-)])?")
            .formatted(mark, group));
  }

  /** Reads a number with this decimal mark, or gives null. */
  static @Nullable Numeral parse(String text, char mark) {
    int start = text.startsWith("-") ? 1 : 0;
    int point = digitsEnd(text, start);
    int end =
        point < text.length() && text.charAt(point) == mark ? digitsEnd(text, point + 1) : point;
    boolean zero = point > start && text.charAt(start) == '0';
    if (end < text.length() || point == start || end == point + 1 || (zero && point > start + 1)) {
      return parseUnusual(text, mark);
    }
    return new Numeral(
        text.replace(mark, '.'),
        zero ? 0 : point - start,
        Math.max(0, end - point - 1),
        end == point,
        true,
        false);
  }

  /** Reads a number that JSON's grammar has vouched for. */
  static @Nullable Numeral ofJson(String text) {
    Numeral number = parse(text, '.');
    return number == null
        ? null
        : new Numeral(number.text, number.whole, number.scale, true, number.plain, false);
  }

  private static int digitsEnd(String text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end;
  }

  private static @Nullable Numeral parseUnusual(String text, char mark) {
    Matcher parts = (mark == '.' ? WITH_POINT : WITH_COMMA).matcher(text);
    if (text.length() > 400 || !parts.matches()) {
      return NOT_FINITE.matcher(text).matches()
          ? new Numeral(text, -1, 0, true, false, false)
          : null;
    }
    String sign =
        Objects.toString(parts.group("sign"), "") + Objects.toString(parts.group("end"), "");
    if (!sign.equals("()") && (sign.length() > 1 || sign.equals("(") || sign.equals(")"))) {
      return null;
    }
    String whole = parts.group("whole");
    String group = parts.group("group");
    String fraction = parts.group("fraction");
    String exponent = parts.group("exponent");
    BigDecimal value =
        new BigDecimal(
            (group == null ? whole : whole.replace(group, ""))
                + "."
                + Objects.toString(fraction, ""));
    if (exponent != null) {
      value = value.scaleByPowerOfTen(Integer.parseInt(exponent)).stripTrailingZeros();
    }
    // Codes, telephone numbers, network addresses and list marks can pass for numbers.
    boolean doubtful =
        sign.equals("+")
            || (whole.length() > 1 && whole.startsWith("0"))
            || "".equals(fraction)
            || (exponent != null && whole.length() != 1)
            || (fraction == null
                && (parts.group("end") != null
                    || " ".equals(group)
                    || (".".equals(group) && whole.length() > "999.999.999".length())
                    || (exponent != null && Character.isDigit(exponent.charAt(0)))));
    return new Numeral(
        (sign.isEmpty() || sign.equals("+") ? value : value.negate()).toPlainString(),
        value.signum() == 0 ? 0 : Math.max(0, value.precision() - value.scale()),
        Math.max(0, value.scale()),
        fraction == null && !",".equals(group) && !".".equals(group),
        false,
        doubtful);
  }

  boolean isFinite() {
    return whole >= 0;
  }

  /** Whether a double holds it so well that every digit can be printed again. */
  boolean fitsDouble() {
    if (whole + scale <= DIGITS_OF_ANY_DOUBLE) {
      return true;
    }
    BigDecimal exact = new BigDecimal(text).stripTrailingZeros();
    double rounded = Double.parseDouble(text);
    return exact.precision() <= DIGITS_OF_A_DOUBLE
        && Double.isFinite(rounded)
        && (BigDecimal.valueOf(rounded).compareTo(exact) == 0
            || new BigDecimal(rounded, new MathContext(exact.precision(), RoundingMode.HALF_EVEN))
                    .compareTo(exact)
                == 0);
  }

  /** Whether the type holds it without rounding; for floating point, whether it is in range. */
  boolean fits(DataType type) {
    if (type == Simple.DOUBLE || type == Simple.FLOAT) {
      return whole < 38
          || Double.isFinite(
              type == Simple.FLOAT ? Float.parseFloat(text) : Double.parseDouble(text));
    }
    int places = type instanceof DataType.Decimal decimal ? decimal.scale() : 0;
    if (!isFinite() || (scale > places && !text.endsWith("0".repeat(scale - places)))) {
      return false;
    }
    if (type instanceof DataType.Decimal decimal) {
      return whole <= decimal.precision() - places;
    }
    int bits =
        switch ((Simple) type) {
          case TINYINT, UTINYINT -> 8;
          case SMALLINT, USMALLINT -> 16;
          case INTEGER, UINTEGER -> 32;
          case BIGINT, UBIGINT -> 64;
          default -> 128;
        };
    boolean unsigned = type.sql().startsWith("U");
    if (!unsigned && whole <= (bits - 1) * 3 / 10) {
      return true;
    }
    BigInteger value = new BigDecimal(text).toBigInteger();
    return unsigned ? value.signum() >= 0 && value.bitLength() <= bits : value.bitLength() < bits;
  }
}
