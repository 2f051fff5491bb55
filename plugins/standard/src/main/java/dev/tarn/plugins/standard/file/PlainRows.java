package dev.tarn.plugins.standard.file;

import static dev.tarn.plugins.standard.file.EightBytes.equalTo;
import static dev.tarn.plugins.standard.file.EightBytes.firstOf;

import dev.tarn.engine.compute.ColumnBatch;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Reads delimited rows whose every cell is spelt in the plainest way for its column, straight from
 * their bytes. It gives up at any doubt, and leaves what other spellings mean to {@link Converter}.
 */
final class PlainRows implements PlainReader {
  private final PlainCells cells;
  private final ColumnBatch batch;

  /** For each of the layout's columns, the batch's. */
  private final int[] columns;

  private final int[] absent;
  private final byte delimiter;
  private final boolean quotes;
  private final boolean allQuoted;
  private boolean sawQuotedText;

  /** {@code readings} has one for each of the layout's columns. */
  PlainRows(CsvLayout layout, List<Reading> readings) {
    this(layout, PlainCells.lenient(readings), IntStream.range(0, readings.size()).toArray());
  }

  /** {@code columns} says for each of the layout's which of the cells it fills. */
  PlainRows(CsvLayout layout, PlainCells cells, int[] columns) {
    this.cells = cells;
    this.batch = cells.batch();
    this.columns = columns;
    BitSet filled = new BitSet();
    Arrays.stream(columns).forEach(filled::set);
    absent = IntStream.range(0, cells.count()).filter(column -> !filled.get(column)).toArray();
    delimiter = (byte) layout.delimiter();
    quotes = layout.quotes() != CsvParser.Quotes.NONE;
    allQuoted = layout.allQuoted();
  }

  /** Whether the delimiter can be told from the bytes of a value. */
  static boolean suits(CsvLayout layout) {
    return ":-+.TZ0123456789\"".indexOf(layout.delimiter()) < 0
        && layout.delimiter() != ' '
        && layout.delimiter() <= '~'
        && layout.quotes() != CsvParser.Quotes.BACKSLASH;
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
      if (at >= 0 && !emptyLine) {
        batch.endRow();
      }
    }
    return at;
  }

  @Override
  public int row(byte[] bytes, int start, int end) {
    for (int column : absent) {
      batch.setNull(column);
    }
    int at = start;
    boolean filled = false;
    for (int cell = 0; ; cell++) {
      int column = columns[cell];
      int first = bytes[at];
      if (first == '"' && quotes) {
        int content = bytes[at + 1];
        filled |= content != '"' && (content < 0 || content > ' ');
        at = quoted(bytes, at + 1, end, column);
      } else if (first == delimiter || first == '\n' || first == '\r') {
        batch.setNull(column);
      } else {
        filled = true;
        at = cells.isText(column) ? text(bytes, at, column) : cells.value(bytes, at, column);
      }
      if (at < 0) {
        return NOT_PLAIN;
      }
      if (cell == columns.length - 1) {
        return filled ? lineEnd(bytes, at) : NOT_PLAIN;
      }
      if (bytes[at++] != delimiter) {
        return NOT_PLAIN;
      }
    }
  }

  @Override
  public boolean keptToLines() {
    return !sawQuotedText;
  }

  static int lineEnd(byte[] bytes, int at) {
    int feed = bytes[at] == '\r' ? at + 1 : at;
    return bytes[feed] == '\n' ? feed + 1 : NOT_PLAIN;
  }

  private int quoted(byte[] bytes, int start, int end, int column) {
    if (allQuoted && bytes[start] == '"' && bytes[start + 1] != '"') {
      batch.setNull(column);
      return start + 1;
    }
    if (!cells.isText(column)) {
      int at = cells.value(bytes, start, column);
      return at >= 0 && bytes[at] == '"' ? at + 1 : NOT_PLAIN;
    }
    sawQuotedText = true;
    for (int from = start, at = start; at < end; ) {
      long marks = equalTo(EightBytes.at(bytes, at), '"');
      at += firstOf(marks);
      if (marks != 0 && at < end) {
        boolean doubled = bytes[at + 1] == '"';
        if (!doubled && from == start) {
          return cells.text(bytes, from, at, Value.Kind.CELL, column) ? at + 1 : NOT_PLAIN;
        }
        if (!cells.takesAnyText(column)) {
          return NOT_PLAIN;
        }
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
    boolean isBare = at > start && bytes[start] != ' ' && bytes[at - 1] != ' ';
    return isBare && cells.text(bytes, start, at, Value.Kind.CELL, column) ? at : NOT_PLAIN;
  }
}
