package dev.tarn.plugins.standard.file;

import static dev.tarn.plugins.standard.file.EightBytes.afterDigits;
import static dev.tarn.plugins.standard.file.PlainReader.NOT_PLAIN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.compute.ColumnBatch;
import dev.tarn.engine.data.DataType;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts values that are spelt in the plainest way for their columns into a batch. */
final class PlainCells {
  private static final int MOST_DIGITS = 18;
  private static final long MICROS_A_SECOND = 1_000_000;
  private static final int LATEST_OFFSET_HOUR = 17;

  private enum Kind {
    TEXT,
    /** Text that the column's reading must have seen. */
    CHECKED,
    EMPTY,
    NUMBER,
    DATE,
    TIMESTAMP,
    INSTANT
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

  private final List<Reading> readings;
  private final Shape[] shapes;
  private final boolean[] isText;
  private final ColumnBatch batch;

  /** The last date that was read, as its first eight bytes and its day, and its value. */
  private long lastMonth;

  private int lastDay = Integer.MIN_VALUE;
  private long lastDays;

  /** The last time of day that was read, as its bytes, and its value. */
  private long lastClock;

  private int lastSeconds = -1;

  private PlainCells(List<Reading> readings, Shape[] shapes, ColumnBatch batch) {
    this.readings = readings;
    this.shapes = shapes;
    this.isText = new boolean[shapes.length];
    for (int column = 0; column < shapes.length; column++) {
      isText[column] = takesAnyText(column) || shapes[column].kind() == Kind.CHECKED;
    }
    this.batch = batch;
  }

  /** Leaves a column that it does not {@link #converts convert} as the file spells it. */
  static PlainCells lenient(List<Reading> readings) {
    return new PlainCells(
        readings,
        readings.stream().map(PlainCells::shape).toArray(Shape[]::new),
        new ColumnBatch(readings.size()));
  }

  /** Gives each column as {@link #stored}, and any text as its reading would. */
  static PlainCells exact(List<Reading> readings, ColumnBatch batch) {
    return new PlainCells(
        readings, readings.stream().map(PlainCells::exactShape).toArray(Shape[]::new), batch);
  }

  /** Whether a column comes out with this reading's type. Any other comes out as its text. */
  static boolean converts(Reading reading) {
    return reading instanceof Reading.Text || shape(reading).kind() != Kind.TEXT;
  }

  /** The type that an {@link #exact} batch holds for a reading. */
  static DataType stored(Reading reading) {
    return exactShape(reading).kind() == Kind.CHECKED ? DataType.Simple.VARCHAR : reading.type();
  }

  private static Shape exactShape(Reading reading) {
    if (reading instanceof Reading.Typed typed
        && typed.notation() instanceof Notation.DatePattern) {
      return Shape.of(Kind.CHECKED);
    }
    if (reading.type() == DataType.Simple.TIMESTAMPTZ) {
      return Shape.of(Kind.INSTANT);
    }
    return converts(reading) ? shape(reading) : Shape.of(Kind.CHECKED);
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

  ColumnBatch batch() {
    return batch;
  }

  int count() {
    return shapes.length;
  }

  /** Whether a column's cells go to {@link #text}, and not to {@link #value}. */
  boolean isText(int column) {
    return isText[column];
  }

  boolean takesAnyText(int column) {
    return shapes[column].kind() == Kind.TEXT;
  }

  boolean isNumber(int column) {
    return shapes[column].kind() == Kind.NUMBER;
  }

  /** Takes a whole cell that has no escapes, unless it does not fit. */
  boolean text(byte[] bytes, int from, int to, Value.Kind kind, int column) {
    if (takesAnyText(column)) {
      batch.addText(column, bytes, from, to);
      return true;
    }
    return checked(new Value.Scalar(new String(bytes, from, to - from, UTF_8), kind), column);
  }

  private boolean checked(Value.Scalar value, int column) {
    try {
      setText(batch, column, readings.get(column).read(value));
      return true;
    } catch (Misfit leftToTheCarefulReader) {
      return false;
    }
  }

  static void setText(ColumnBatch batch, int column, @Nullable String text) {
    if (text == null) {
      batch.setNull(column);
    } else {
      byte[] bytes = text.getBytes(UTF_8);
      batch.addText(column, bytes, 0, bytes.length);
    }
  }

  /** Takes a number or a time, and returns its end. */
  int value(byte[] bytes, int start, int column) {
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
    boolean isLast = EightBytes.at(bytes, at) == lastMonth && pair(bytes, at + 8) == lastDay;
    if (!isLast && !newDate(bytes, at)) {
      return NOT_PLAIN;
    }
    Kind kind = shapes[column].kind();
    if (kind != Kind.DATE && (bytes[at + 10] == ' ' || bytes[at + 10] == 'T')) {
      return time(bytes, at + 11, lastDays, column);
    }
    batch.setNumber(column, kind == Kind.DATE ? lastDays : lastDays * 86_400 * MICROS_A_SECOND);
    return kind == Kind.INSTANT ? NOT_PLAIN : at + 10;
  }

  private boolean newDate(byte[] bytes, int at) {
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
      return false;
    }
    lastMonth = EightBytes.at(bytes, at);
    lastDay = day;
    lastDays = LocalDate.of(century * 100 + year, month, day).toEpochDay();
    return true;
  }

  /** Reads {@code 14:30:00}, with up to six digits after a point. */
  private int time(byte[] bytes, int at, long days, int column) {
    long clock = EightBytes.at(bytes, at);
    if ((clock != lastClock || lastSeconds < 0) && !newClock(bytes, at)) {
      return NOT_PLAIN;
    }
    long micros = (days * 86_400 + lastSeconds) * MICROS_A_SECOND;
    int end = at + 8;
    if (bytes[end] == '.') {
      int fraction = end + 1;
      end = afterDigits(bytes, fraction);
      if (end == fraction || end > fraction + 6) {
        return NOT_PLAIN;
      }
      micros += EightBytes.number(bytes, fraction, end) * EightBytes.tenTo(fraction + 6 - end);
    }
    if (shapes[column].kind() == Kind.INSTANT) {
      return offset(bytes, end, micros, column);
    }
    batch.setNumber(column, micros);
    return end;
  }

  private boolean newClock(byte[] bytes, int at) {
    int hour = pair(bytes, at);
    int minute = pair(bytes, at + 3);
    int second = pair(bytes, at + 6);
    if ((hour | minute | second) < 0
        || hour > 23
        || minute > 59
        || second > 59
        || bytes[at + 2] != ':'
        || bytes[at + 5] != ':') {
      return false;
    }
    lastClock = EightBytes.at(bytes, at);
    lastSeconds = (hour * 60 + minute) * 60 + second;
    return true;
  }

  /** Reads {@code Z}, {@code +01} or {@code +01:00} after a local time. */
  private int offset(byte[] bytes, int at, long local, int column) {
    if (bytes[at] == 'Z') {
      batch.setNumber(column, local);
      return at + 1;
    }
    int hours = bytes[at] == '+' || bytes[at] == '-' ? pair(bytes, at + 1) : NOT_PLAIN;
    boolean hasMinutes = hours >= 0 && bytes[at + 3] == ':';
    int minutes = hasMinutes ? pair(bytes, at + 4) : 0;
    if ((hours | minutes) < 0 || hours > LATEST_OFFSET_HOUR || minutes > 59) {
      return NOT_PLAIN;
    }
    long ahead = (hours * 60L + minutes) * 60 * MICROS_A_SECOND;
    batch.setNumber(column, bytes[at] == '+' ? local - ahead : local + ahead);
    return at + (hasMinutes ? 6 : 3);
  }

  /** The value of two digits; negative if either is none. */
  private static int pair(byte[] bytes, int at) {
    int tens = bytes[at] - '0';
    int ones = bytes[at + 1] - '0';
    return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -1 : tens * 10 + ones;
  }
}
