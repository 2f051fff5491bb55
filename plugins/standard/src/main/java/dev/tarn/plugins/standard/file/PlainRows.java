package dev.tarn.plugins.standard.file;

import static dev.tarn.plugins.standard.file.EightBytes.afterDigits;
import static dev.tarn.plugins.standard.file.EightBytes.equalTo;
import static dev.tarn.plugins.standard.file.EightBytes.firstOf;

import dev.tarn.engine.compute.ColumnBatch;
import dev.tarn.engine.data.DataType;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.List;

/**
 * Reads delimited rows whose every cell is spelt in the plainest way for its column, straight from
 * their bytes. It gives up at any doubt, and leaves what other spellings mean to {@link Converter}.
 */
final class PlainRows {
  /** How many bytes after a row's line end may be looked at. */
  static final int LOOK_AHEAD = 32;

  /** In place of a position: the bytes are not plain. */
  static final int NOT_PLAIN = -1;

  private static final int MOST_DIGITS = 18;
  private static final long MICROS_A_SECOND = 1_000_000;

  private enum Kind {
    TEXT,
    EMPTY,
    NUMBER,
    DATE,
    TIMESTAMP
  }

  /**
   * What a column's cells must look like.
   *
   * @param digits the most digits before a number's point
   * @param unsettled whether the point may yet be a thousands mark
   */
  private record Shape(Kind kind, int digits, int scale, boolean unsettled) {
    static Shape of(Kind kind) {
      return new Shape(kind, 0, 0, false);
    }
  }

  private final Shape[] shapes;
  private final byte delimiter;
  private final boolean quotes;
  private final boolean allQuoted;
  private final ColumnBatch batch;

  /** {@code readings} has one for each of the layout's columns. */
  PlainRows(CsvLayout layout, List<Reading> readings) {
    shapes = readings.stream().map(PlainRows::shape).toArray(Shape[]::new);
    delimiter = (byte) layout.delimiter();
    quotes = layout.quotes() != CsvParser.Quotes.NONE;
    allQuoted = layout.allQuoted();
    batch = new ColumnBatch(shapes.length);
  }

  /** Whether a column comes out with this reading's type. Any other comes out as its text. */
  static boolean converts(Reading reading) {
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
      case DataType.Decimal(int precision, int scale) when precision <= MOST_DIGITS ->
          new Shape(Kind.NUMBER, precision - scale, scale, typed.unsettled().contains("."));
      case DataType.Simple.INTEGER -> new Shape(Kind.NUMBER, 9, 0, false);
      case DataType.Simple.BIGINT -> new Shape(Kind.NUMBER, MOST_DIGITS, 0, false);
      case DataType.Simple.DATE -> Shape.of(Kind.DATE);
      case DataType.Simple.TIMESTAMP -> Shape.of(Kind.TIMESTAMP);
      default -> Shape.of(Kind.TEXT);
    };
  }

  /** The rows of the last {@link #read}. */
  ColumnBatch batch() {
    return batch;
  }

  /**
   * Reads the rows that start from {@code start} and before {@code stop}, and returns their end.
   *
   * @param end the position after a line end, beyond which no bytes are known
   */
  int read(byte[] bytes, int start, int stop, int end) {
    batch.clear();
    int at = start;
    while (at >= 0 && at < stop) {
      boolean emptyLine = bytes[at] == '\n' || bytes[at] == '\r';
      at = at >= end ? NOT_PLAIN : emptyLine ? lineEnd(bytes, at) : row(bytes, at, end);
    }
    return at;
  }

  private int row(byte[] bytes, int start, int end) {
    int at = start;
    boolean filled = false;
    for (int column = 0; ; column++) {
      int first = bytes[at];
      if (first == '"' && quotes) {
        int content = bytes[at + 1];
        filled |= content != '"' && (content < 0 || content > ' ');
        at = quoted(bytes, at + 1, end, column);
      } else if (first == delimiter || first == '\n' || first == '\r') {
        batch.setNull(column);
      } else {
        filled = true;
        at =
            shapes[column].kind() == Kind.TEXT ? text(bytes, at, column) : value(bytes, at, column);
      }
      if (at < 0) {
        return NOT_PLAIN;
      }
      if (column == shapes.length - 1) {
        batch.endRow();
        return filled ? lineEnd(bytes, at) : NOT_PLAIN;
      }
      if (bytes[at++] != delimiter) {
        return NOT_PLAIN;
      }
    }
  }

  private static int lineEnd(byte[] bytes, int at) {
    int feed = bytes[at] == '\r' ? at + 1 : at;
    return bytes[feed] == '\n' ? feed + 1 : NOT_PLAIN;
  }

  private int quoted(byte[] bytes, int start, int end, int column) {
    if (allQuoted && bytes[start] == '"' && bytes[start + 1] != '"') {
      batch.setNull(column);
      return start + 1;
    }
    if (shapes[column].kind() != Kind.TEXT) {
      int at = value(bytes, start, column);
      return at >= 0 && bytes[at] == '"' ? at + 1 : NOT_PLAIN;
    }
    for (int from = start, at = start; at < end; ) {
      long marks = equalTo(EightBytes.at(bytes, at), '"');
      at += firstOf(marks);
      if (marks != 0 && at < end) {
        boolean doubled = bytes[at + 1] == '"';
        batch.addText(column, bytes, from, doubled ? at + 1 : at);
        if (!doubled) {
          return at + 1;
        }
        at += 2;
        from = at;
      }
    }
    return NOT_PLAIN;
  }

  /** Stops at a delimiter or a control character, of which only some may follow a cell. */
  private int text(byte[] bytes, int start, int column) {
    int at = start;
    long marks;
    do {
      long word = EightBytes.at(bytes, at);
      marks = equalTo(word, delimiter) | EightBytes.below(word, ' ');
      at += firstOf(marks);
    } while (marks == 0);
    batch.addText(column, bytes, start, at);
    return at == start || bytes[start] == ' ' || bytes[at - 1] == ' ' ? NOT_PLAIN : at;
  }

  private int value(byte[] bytes, int start, int column) {
    Kind kind = shapes[column].kind();
    if (kind == Kind.NUMBER) {
      return number(bytes, start, column);
    }
    return kind == Kind.EMPTY ? NOT_PLAIN : date(bytes, start, column);
  }

  private int number(byte[] bytes, int start, int column) {
    Shape shape = shapes[column];
    int first = bytes[start] == '-' ? start + 1 : start;
    int end = afterDigits(bytes, first);
    int digits = end - first;
    if (digits == 0 || digits > (bytes[first] == '0' ? 1 : shape.digits())) {
      return NOT_PLAIN;
    }
    long value = EightBytes.number(bytes, first, end) * EightBytes.tenTo(shape.scale());
    if (bytes[end] == '.') {
      int fraction = end + 1;
      end = afterDigits(bytes, fraction);
      int places = end - fraction;
      if (places == 0 || places > shape.scale() || (places == 3 && shape.unsettled())) {
        return NOT_PLAIN;
      }
      value += EightBytes.number(bytes, fraction, end) * EightBytes.tenTo(shape.scale() - places);
    }
    batch.setNumber(column, first == start ? value : -value);
    return end;
  }

  /** Reads {@code 2026-03-01}, and for a timestamp what follows. */
  private int date(byte[] bytes, int at, int column) {
    int century = pair(bytes, at);
    int year = pair(bytes, at + 2);
    int month = pair(bytes, at + 5);
    int day = pair(bytes, at + 8);
    if (century < 10
        || year < 0
        || month < 1
        || month > 12
        || day < 1
        || bytes[at + 4] != '-'
        || bytes[at + 7] != '-'
        || (day > 28 && day > Month.of(month).length(Year.isLeap(century * 100L + year)))) {
      return NOT_PLAIN;
    }
    long days = LocalDate.of(century * 100 + year, month, day).toEpochDay();
    if (shapes[column].kind() == Kind.DATE) {
      batch.setNumber(column, days);
      return at + 10;
    }
    if (bytes[at + 10] == ' ' || bytes[at + 10] == 'T') {
      return time(bytes, at + 11, days, column);
    }
    batch.setNumber(column, days * 86_400 * MICROS_A_SECOND);
    return at + 10;
  }

  /** Reads {@code 14:30:00}, with up to six digits after a point. */
  private int time(byte[] bytes, int at, long days, int column) {
    int hour = pair(bytes, at);
    int minute = pair(bytes, at + 3);
    int second = pair(bytes, at + 6);
    if ((hour | minute | second) < 0
        || hour > 23
        || minute > 59
        || second > 59
        || bytes[at + 2] != ':'
        || bytes[at + 5] != ':') {
      return NOT_PLAIN;
    }
    long micros = (((days * 24 + hour) * 60 + minute) * 60 + second) * MICROS_A_SECOND;
    int end = at + 8;
    if (bytes[end] == '.') {
      int fraction = end + 1;
      end = afterDigits(bytes, fraction);
      if (end == fraction || end > fraction + 6) {
        return NOT_PLAIN;
      }
      micros += EightBytes.number(bytes, fraction, end) * EightBytes.tenTo(fraction + 6 - end);
    }
    batch.setNumber(column, micros);
    return end;
  }

  /** The value of two digits; negative if either is none. */
  private static int pair(byte[] bytes, int at) {
    int tens = bytes[at] - '0';
    int ones = bytes[at + 1] - '0';
    return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : tens * 10 + ones;
  }
}
