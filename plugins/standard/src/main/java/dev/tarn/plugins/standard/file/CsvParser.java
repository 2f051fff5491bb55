package dev.tarn.plugins.standard.file;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits delimited text into records. It takes any mix of line ends, drops spaces outside quotes,
 * and after a broken quote goes on at the next line.
 */
final class CsvParser {
  /** How a cell holds a delimiter, a line end or a quote. */
  enum Quotes {
    /** In quotes, with a quote inside written twice. */
    DOUBLED,
    /** In quotes, with a backslash before a quote or a backslash inside. */
    BACKSLASH,
    /** It cannot: a quote is a character like any other. */
    NONE
  }

  private static final int LONGEST_RECORD = 1 << 24;
  private static final int END = -1;

  private final Reader source;
  private final char delimiter;
  private final Quotes quotes;

  /** Holds the whole current record, from {@code start}. Other positions count from there. */
  private char[] buffer = new char[1 << 13];

  private int start;
  private int filled;
  private int position;
  private int length;
  private long line;
  private long nextLine;
  private final List<@Nullable String> cells = new ArrayList<>();
  private boolean broken;
  private boolean padded;
  private boolean unclosed;

  CsvParser(Reader source, char delimiter, Quotes quotes) {
    this(source, delimiter, quotes, 1);
  }

  /** For text that starts on a later line of its file. */
  CsvParser(Reader source, char delimiter, Quotes quotes, long firstLine) {
    this.nextLine = firstLine;
    this.source = source;
    this.delimiter = delimiter;
    this.quotes = quotes;
  }

  /** Passes over lines, whatever they hold. */
  void skip(long lines) throws IOException {
    for (long i = 0; i < lines && begin(); i++) {
      endAtFirstLine();
    }
  }

  /** Moves to the next record, if there is one. */
  boolean next() throws IOException {
    if (!begin()) {
      return false;
    }
    cells.clear();
    unclosed = false;
    for (; ; position++) {
      broken = !cell();
      if (broken) {
        endAtFirstLine();
        return true;
      }
      if (peek() != delimiter) {
        endLine();
        return true;
      }
    }
  }

  /** The record's cells, until the next one is read. An empty cell without quotes is null. */
  List<@Nullable String> cells() {
    return cells;
  }

  /** The line on which the record starts. */
  long line() {
    return line;
  }

  /** Whether a quote is not closed, or is followed by more text. The record is then one line. */
  boolean isBroken() {
    return broken;
  }

  /** Whether the record is broken only because the text ends inside its quotes. */
  boolean isUnclosed() {
    return unclosed;
  }

  /** The line after the record. */
  long nextLine() {
    return nextLine;
  }

  /** Whether any cell so far has had spaces around it. */
  boolean sawPadding() {
    return padded;
  }

  String text() {
    return new String(buffer, start, length);
  }

  private boolean begin() throws IOException {
    start += position;
    position = 0;
    line = nextLine;
    return peek() != END;
  }

  private boolean cell() throws IOException {
    skipSpaces();
    if (quotes != Quotes.NONE && peek() == '"') {
      return quotedCell();
    }
    int from = position;
    while (!endsCell(peek())) {
      position++;
    }
    int to = position;
    while (to > from && buffer[start + to - 1] == ' ') {
      to--;
      padded = true;
    }
    cells.add(to == from ? null : new String(buffer, start + from, to - from));
    return true;
  }

  private boolean quotedCell() throws IOException {
    StringBuilder cell = new StringBuilder();
    position++;
    while (true) {
      int next = position < LONGEST_RECORD / 2 ? peek() : END;
      if (next == END) {
        unclosed = position < LONGEST_RECORD / 2;
        return false;
      }
      position++;
      if (next == (quotes == Quotes.DOUBLED ? '"' : '\\') && (peek() == '"' || peek() == next)) {
        next = peek();
        position++;
      } else if (next == '"') {
        cells.add(cell.toString());
        skipSpaces();
        return endsCell(peek());
      } else if (next == '\n' || (next == '\r' && peek() != '\n')) {
        nextLine++;
      }
      cell.append((char) next);
    }
  }

  private void skipSpaces() throws IOException {
    while (peek() == ' ' && delimiter != ' ') {
      position++;
      padded = true;
    }
  }

  private boolean endsCell(int next) {
    return next == delimiter || endsLine(next);
  }

  private static boolean endsLine(int next) {
    return next == '\n' || next == '\r' || next == END;
  }

  private void endAtFirstLine() throws IOException {
    position = 0;
    nextLine = line;
    while (!endsLine(peek())) {
      position++;
    }
    endLine();
  }

  private void endLine() throws IOException {
    length = position;
    position += peek() == '\r' ? 1 : 0;
    position += peek() == '\n' ? 1 : 0;
    nextLine++;
  }

  private int peek() throws IOException {
    return start + position < filled || fill() ? buffer[start + position] : END;
  }

  private boolean fill() throws IOException {
    if (start > 0) {
      filled -= start;
      System.arraycopy(buffer, start, buffer, 0, filled);
      start = 0;
    }
    if (filled == buffer.length) {
      if (filled >= LONGEST_RECORD) {
        throw new IOException("line " + line + " is longer than 16 million characters");
      }
      buffer = Arrays.copyOf(buffer, filled * 2);
    }
    int count = source.read(buffer, filled, buffer.length - filled);
    filled += Math.max(count, 0);
    return count > 0;
  }
}
