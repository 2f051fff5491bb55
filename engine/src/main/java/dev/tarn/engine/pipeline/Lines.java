package dev.tarn.engine.pipeline;

import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Span;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The lines of a text. They end in LF, CRLF or CR, and a byte order mark is part of none. */
final class Lines {
  private final String text;
  private final int[] starts;

  Lines(String text) {
    this.text = text;
    IntStream.Builder found = IntStream.builder().add(text.startsWith("\uFEFF") ? 1 : 0);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n' || (c == '\r' && !text.startsWith("\n", i + 1))) {
        found.add(i + 1);
      }
    }
    starts = found.build().toArray();
  }

  String text() {
    return text;
  }

  /** The line that holds an index, counted from 1. */
  int number(int index) {
    int found = Arrays.binarySearch(starts, index);
    return Math.max(1, found >= 0 ? found + 1 : -found - 1);
  }

  int start(int index) {
    return starts[number(index) - 1];
  }

  /** Where the line that holds an index ends, before its line break. */
  int end(int index) {
    int start = start(index);
    int end = next(index);
    while (end > start && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
      end--;
    }
    return end;
  }

  /** Where the following line starts, or else the text's end. */
  int next(int index) {
    int number = number(index);
    return number < starts.length ? starts[number] : text.length();
  }

  String line(int index) {
    return text.substring(start(index), end(index));
  }

  /** The number of spaces with which the line that holds an index starts. */
  int indent(int index) {
    int start = start(index);
    int end = start;
    while (text.startsWith(" ", end)) {
      end++;
    }
    return end - start;
  }

  boolean isComment(int index) {
    return line(index).stripLeading().startsWith("#");
  }

  /** Whether the line that holds an index is blank or a comment. */
  boolean isGap(int index) {
    return isComment(index) || line(index).isBlank();
  }

  /** The line break that the text uses. */
  String lineBreak() {
    return starts.length > 1 ? text.substring(end(0), starts[1]) : "\n";
  }

  Place.InFile place(int index) {
    int start = start(index);
    return new Place.InFile(number(index), text.codePointCount(start, Math.max(start, index)) + 1);
  }

  /** From a place to the end of its line. */
  Span rest(Place.InFile place) {
    int start = starts[Math.clamp(place.line() - 1L, 0, starts.length - 1)];
    int end = end(start);
    int columns = Math.clamp(place.column() - 1L, 0, text.codePointCount(start, end));
    return new Span(text.offsetByCodePoints(start, columns), end);
  }
}
