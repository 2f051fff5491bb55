package dev.tarn.plugins.standard.file;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Fills a piece from its bytes: plain rows straight from them, and any others with the readers that
 * define what a file means.
 */
final class LineParser {
  private final TextInput input;
  private final @Nullable CsvLayout layout;
  private final LineEnds ends;
  private final Piece piece;
  private final byte[] bytes;

  /** Where the next entry starts. */
  private int at;

  /** How many of the file's lines come before {@link #counted}. */
  private long lines;

  private int counted;

  /** Whether any title and header are still to come. */
  private boolean isTop;

  private long openQuote;

  /** {@code start} is 0 at the start of the file, and else after that many {@code lines}. */
  LineParser(
      TextInput input,
      @Nullable CsvLayout layout,
      LineEnds ends,
      Piece piece,
      int start,
      long lines) {
    this.input = input;
    this.layout = layout;
    this.ends = ends;
    this.piece = piece;
    this.bytes = piece.bytes();
    this.at = start;
    this.isTop = start == 0;
    this.counted = start;
    this.lines = lines;
  }

  /** The position after any byte-order mark at the start of a text. */
  static int afterMark(byte[] bytes, int length, LineEnds ends) {
    byte[] mark = "\uFEFF".getBytes(ends.encoding());
    boolean isMarked =
        mark.length > 1
            && length >= mark.length
            && Arrays.equals(bytes, 0, mark.length, mark, 0, mark.length);
    return isMarked ? mark.length : 0;
  }

  static BufferedReader text(byte[] bytes, int from, int to, LineEnds ends) {
    return new BufferedReader(
        new InputStreamReader(
            new ByteArrayInputStream(bytes, from, to - from), ends.encoding().newDecoder()),
        Math.clamp(to - from, 1, 1 << 10));
  }

  /**
   * Reads up to {@code limit}, and returns the piece.
   *
   * @param takesAll whether no more text will follow, so that an open quote is a fault
   */
  Piece parse(int limit, boolean takesAll) throws IOException {

    at = isTop ? afterMark(bytes, limit, ends) : at;
    at += at < limit && ends.isWithinEnd(bytes, at) ? ends.width() : 0;
    if (layout != null && layout.names().isEmpty()) {
      at = takesAll ? limit : at;
      return piece;
    }
    PlainReader plain =
        piece.plainReader(layout).filter(_ -> EightBytes.isUtf8(bytes, at, limit)).orElse(null);
    int plainLimit = limit;
    while (plain != null && plainLimit > at && bytes[plainLimit - 1] != '\n') {
      plainLimit--;
    }
    // The longer rows go on being other than plain, the less often that is tried.
    int run = plain == null ? Integer.MAX_VALUE : 1;
    boolean goesOn = !isTop || careful(run, limit, takesAll);
    isTop = false;
    while (goesOn && at < limit) {
      if (plain != null) {
        run = plain(plain, plainLimit) > 1 ? 1 : Math.min(2 * run, 1 << 10);
      }
      goesOn = at < limit && careful(run, limit, takesAll);
    }
    return piece;
  }

  /** Reads the plain rows that come next, and returns how many. */
  private int plain(PlainReader reader, int limit) {
    long before = lines();
    int entries = piece.entries();
    at = piece.addPlain(reader, at, limit);
    int rows = piece.entries() - entries;
    if (reader.keptToLines()) {
      lines = before + rows;
      counted = at;
    }
    return rows;
  }

  /** Reads some entries, and says whether more can follow. */
  private boolean careful(int most, int limit, boolean takesAll) throws IOException {
    String file = input.files().getFirst().name();
    long line = lines() + 1;
    BufferedReader text = text(bytes, at, limit, ends);
    try (LineEntries entries =
        layout == null
            ? JsonRows.lines(file, text, line)
            : new CsvRows(file, text, line, isTop, input, layout)) {
      for (int read = 0; (read < most || piece.isSurprised()) && !piece.hasSample(); read++) {
        Entry entry = entries.next();
        if (entry == null) {
          at = piece.isSurprised() ? at : limit;
          return false;
        }
        if (entries.isUnclosed() && !takesAll) {
          return false;
        }
        int end = ends.after(bytes, at, limit, piece.isSurprised() ? 0 : entries.nextLine() - line);
        piece.add(entry, entries::text, end);
        if (!piece.isSurprised()) {
          at = end;
          line = entries.nextLine();
          openQuote = entries.isUnclosed() ? line - 1 : openQuote;
        }
      }
    }
    return !piece.isSurprised();
  }

  /** The position after the last entry, and after any empty lines at the limit. */
  int end() {
    return at;
  }

  /** How many of the file's line ends come before {@link #end}. */
  long lines() {
    lines += ends.count(bytes, counted, at);
    counted = at;
    return lines;
  }

  /** The line of a quote that was rejected only because the text ended; else 0. */
  long openQuote() {
    return openQuote;
  }
}
