package dev.tarn.plugins.standard.file;

import dev.tarn.engine.data.DataType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.time.Month;
import java.time.Year;
import java.util.List;

/**
 * Recognises rows whose every cell is spelt in the plainest way for its column, so that DuckDB's
 * cast of it is exact. It looks at eight bytes at a time. When in doubt, a row is not plain.
 */
final class PlainCells {
  /** How many bytes after a row's line end may be looked at. */
  static final int LOOK_AHEAD = 32;

  /** In place of a position: the bytes are not plain. */
  static final int NOT_PLAIN = -1;

  /** In place of a position: a quoted cell goes on beyond the bytes given. */
  static final int UNFINISHED = -2;

  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long TOPS = 0x8080808080808080L;

  /** What a column's cells must look like. */
  private enum Kind {
    TEXT,
    EMPTY,
    NUMBER,
    DATE,
    TIMESTAMP
  }

  /**
   * A column's demands.
   *
   * @param digits the most digits before a number's point
   * @param places bit n is set if a number may have n digits after its point
   */
  private record Shape(Kind kind, int digits, long places) {
    static Shape of(Kind kind) {
      return new Shape(kind, 0, 0);
    }
  }

  private final Shape[] shapes;
  private final byte delimiter;
  private final boolean quotes;
  private final boolean allQuoted;

  /** {@code readings} has one for each of the layout's columns. */
  PlainCells(CsvLayout layout, List<Reading> readings) {
    shapes = readings.stream().map(PlainCells::shape).toArray(Shape[]::new);
    delimiter = (byte) layout.delimiter();
    quotes = layout.quotes() != CsvParser.Quotes.NONE;
    allQuoted = layout.allQuoted();
  }

  /**
   * Whether a plain cell surely fits this reading. Other columns are only known to be tidy text.
   */
  static boolean vouchesFor(Reading reading) {
    return reading instanceof Reading.Text || shape(reading).kind() != Kind.TEXT;
  }

  private static Shape shape(Reading reading) {
    if (!(reading instanceof Reading.Typed typed)) {
      return Shape.of(reading.equals(Reading.Undecided.UNSEEN) ? Kind.EMPTY : Kind.TEXT);
    }
    if (typed.type().isNumber() && !typed.notation().equals(new Notation.Numbers('.'))) {
      return Shape.of(Kind.TEXT);
    }
    return switch (typed.type()) {
      case DataType.Decimal(int precision, int scale) -> {
        // While the point may yet be a thousands mark, three digits after it settle nothing.
        long places = (((1L << scale) - 1) << 1) & ~(typed.unsettled().contains(".") ? 1L << 3 : 0);
        yield new Shape(Kind.NUMBER, precision - scale, places);
      }
      case DataType.Simple.INTEGER -> new Shape(Kind.NUMBER, 9, 0);
      case DataType.Simple.BIGINT -> new Shape(Kind.NUMBER, 18, 0);
      case DataType.Simple.DATE -> Shape.of(Kind.DATE);
      case DataType.Simple.TIMESTAMP -> Shape.of(Kind.TIMESTAMP);
      default -> Shape.of(Kind.TEXT);
    };
  }

  /**
   * The position after the row that starts at {@code start}, if it is plain.
   *
   * @param end the position after a line end, beyond which no bytes are known
   */
  int row(byte[] bytes, int start, int end) {
    int at = start;
    boolean filled = false;
    for (int column = 0; ; column++) {
      Shape shape = shapes[column];
      int first = bytes[at];
      if (first == '"' && quotes) {
        int content = bytes[at + 1];
        filled |= content != '"' && (content < 0 || content > ' ');
        at = quoted(bytes, at + 1, end, shape);
      } else if (first != delimiter && first != '\n' && first != '\r') {
        filled |= first < 0 || first > ' ';
        at = shape.kind() == Kind.TEXT ? text(bytes, at) : value(bytes, at, shape);
      }
      if (at < 0) {
        return at;
      }
      if (column == shapes.length - 1 || bytes[at] != delimiter) {
        // Both readers pass over an empty line, but only Tarn's over a row of empty cells.
        boolean isRow = filled && column == shapes.length - 1;
        return isRow || (at == start && shapes.length > 1) ? lineEnd(bytes, at) : NOT_PLAIN;
      }
      at++;
    }
  }

  private static int lineEnd(byte[] bytes, int at) {
    int feed = bytes[at] == '\r' ? at + 1 : at;
    return bytes[feed] == '\n' ? feed + 1 : NOT_PLAIN;
  }

  private int quoted(byte[] bytes, int start, int end, Shape shape) {
    if (shape.kind() != Kind.TEXT) {
      int at = allQuoted && bytes[start] == '"' ? start : value(bytes, start, shape);
      return at >= 0 && bytes[at] == '"' ? at + 1 : NOT_PLAIN;
    }
    for (int at = start; at < end; ) {
      long found = equalTo((long) WORD.get(bytes, at), '"');
      at += firstOf(found);
      if (found != 0 && at < end) {
        if (bytes[at + 1] != '"') {
          return at + 1;
        }
        at += 2;
      }
    }
    return UNFINISHED;
  }

  /** Stops at a delimiter, a quote or a control character; only some of those may follow a cell. */
  private int text(byte[] bytes, int start) {
    int at = start;
    long found;
    do {
      long word = (long) WORD.get(bytes, at);
      found = equalTo(word, delimiter) | equalTo(word, '"') | ((word - ' ' * ONES) & ~word & TOPS);
      at += firstOf(found);
    } while (found == 0);
    return at == start || bytes[start] == ' ' || bytes[at - 1] == ' ' ? NOT_PLAIN : at;
  }

  private int value(byte[] bytes, int start, Shape shape) {
    if (shape.kind() == Kind.NUMBER) {
      return number(bytes, start, shape);
    }
    if (shape.kind() == Kind.EMPTY || !isDate(bytes, start)) {
      return NOT_PLAIN;
    }
    int at = start + 10;
    return shape.kind() == Kind.TIMESTAMP && (bytes[at] == ' ' || bytes[at] == 'T')
        ? time(bytes, at + 1)
        : at;
  }

  private static int number(byte[] bytes, int start, Shape shape) {
    int first = bytes[start] == '-' ? start + 1 : start;
    int point = afterDigits(bytes, first);
    int digits = point - first;
    if (digits == 0 || (bytes[first] == '0' ? digits > 1 : digits > shape.digits())) {
      return NOT_PLAIN;
    }
    if (bytes[point] != '.') {
      return point;
    }
    int end = afterDigits(bytes, point + 1);
    return (shape.places() >>> Math.min(end - point - 1, Long.SIZE - 1) & 1) == 0 ? NOT_PLAIN : end;
  }

  private static boolean isDate(byte[] bytes, int at) {
    // The marks are the places of the hyphens in 2026-03-.
    if (notDigits((long) WORD.get(bytes, at) ^ 0x1D00001D00000000L) != 0
        || bytes[at + 4] != '-'
        || bytes[at + 7] != '-'
        || afterDigits(bytes, at + 8) != at + 10
        || bytes[at] == '0') {
      return false;
    }
    int month = pair(bytes, at + 5);
    int day = pair(bytes, at + 8);
    return month >= 1
        && month <= 12
        && day >= 1
        && (day <= 28
            || day
                <= Month.of(month)
                    .length(Year.isLeap(pair(bytes, at) * 100L + pair(bytes, at + 2))));
  }

  private static int time(byte[] bytes, int at) {
    // Likewise for the colons in 14:30:00.
    if (notDigits((long) WORD.get(bytes, at) ^ 0x00000A00000A0000L) != 0
        || bytes[at + 2] != ':'
        || bytes[at + 5] != ':'
        || pair(bytes, at) > 23
        || bytes[at + 3] > '5'
        || bytes[at + 6] > '5') {
      return NOT_PLAIN;
    }
    if (bytes[at + 8] != '.') {
      return at + 8;
    }
    int end = afterDigits(bytes, at + 9);
    return end > at + 9 && end <= at + 15 ? end : NOT_PLAIN;
  }

  private static int pair(byte[] bytes, int at) {
    return (bytes[at] - '0') * 10 + bytes[at + 1] - '0';
  }

  private static int afterDigits(byte[] bytes, int start) {
    int at = start;
    long found;
    do {
      found = notDigits((long) WORD.get(bytes, at));
      at += firstOf(found);
    } while (found == 0);
    return at;
  }

  /** Marks bytes by their top bits. Like {@link #equalTo}, it is right up to the first mark. */
  private static long notDigits(long word) {
    return ((word + (0x7F - '9') * ONES) | (word - '0' * ONES)) & TOPS;
  }

  private static long equalTo(long word, int value) {
    long zeroed = word ^ (value * ONES);
    return (zeroed - ONES) & ~zeroed & TOPS;
  }

  /** The number of bytes before the first mark; eight if there is none. */
  private static int firstOf(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }
}
