package dev.tarn.plugins.standard.file;

import java.nio.charset.Charset;
import java.util.Arrays;

/** Finds line ends among the bytes of a text: a line feed, a carriage return, or both in turn. */
final class LineEnds {
  private final Charset encoding;
  private final byte[] feed;
  private final byte[] carriage;

  /** {@code start} has the text's first bytes, which may tell the order of those in a character. */
  LineEnds(Charset given, byte[] start) {
    boolean isLittle = start.length > 1 && start[0] == (byte) 0xFF && start[1] == (byte) 0xFE;
    encoding =
        given.name().matches("UTF-(16|32)")
            ? Charset.forName(given.name() + (isLittle ? "LE" : "BE"))
            : given;
    feed = "\n".getBytes(encoding);
    carriage = "\r".getBytes(encoding);
  }

  /** An encoding in which any line can be read without those before it. */
  Charset encoding() {
    return encoding;
  }

  /** The bytes in a line feed. Every position is a multiple of this. */
  int width() {
    return feed.length;
  }

  boolean isEnd(byte[] bytes, int at) {
    return is(feed, bytes, at) || is(carriage, bytes, at);
  }

  /** Whether a position is in the middle of a line end. */
  boolean isWithinEnd(byte[] bytes, int at) {
    return at > 0 && is(carriage, bytes, at - width()) && is(feed, bytes, at);
  }

  private static boolean is(byte[] unit, byte[] bytes, int at) {
    return unit.length == 1
        ? bytes[at] == unit[0]
        : Arrays.equals(bytes, at, at + unit.length, unit, 0, unit.length);
  }

  /** The position after the last line end in a range, or else its start. */
  int afterLast(byte[] bytes, int from, int to) {
    int at = to - (to - from) % width();
    while (at > from && !isEnd(bytes, at - width())) {
      at -= width();
    }
    return at;
  }

  /** The position after some lines, or else the range's end. */
  int after(byte[] bytes, int from, int to, long lines) {
    int at = from;
    for (long left = lines; left > 0 && at < to; at += width()) {
      boolean goesOn = at + width() < to && isWithinEnd(bytes, at + width());
      left -= isEnd(bytes, at) && !goesOn ? 1 : 0;
    }
    return Math.min(at, to);
  }

  /** How many line ends start in a range. */
  int count(byte[] bytes, int from, int to) {
    boolean isAscii = width() == 1 && feed[0] == '\n';
    int count = 0;
    for (int at = from; at < to; at += width()) {
      for (long marks = 0; isAscii && marks == 0 && at < to; at += EightBytes.firstOf(marks)) {
        marks = EightBytes.below(EightBytes.at(bytes, at), '\r' + 1);
      }
      count += at < to && isEnd(bytes, at) && !isWithinEnd(bytes, at) ? 1 : 0;
    }
    return count;
  }
}
