package dev.tarn.app.ide.code;

import dev.tarn.engine.problem.Span;

/** The replacement of one stretch of a text. */
record TextChange(Span replaces, String with) {
  /** The shortest stretch whose replacement turns one text into another. */
  static TextChange between(String from, String to) {
    int most = Math.min(from.length(), to.length());
    int start = 0;
    while (start < most && from.charAt(start) == to.charAt(start)) {
      start++;
    }
    if (start > 0 && Character.isHighSurrogate(from.charAt(start - 1))) {
      start--;
    }
    int tail = 0;
    while (tail < most - start
        && from.charAt(from.length() - 1 - tail) == to.charAt(to.length() - 1 - tail)) {
      tail++;
    }
    if (tail > 0 && Character.isLowSurrogate(from.charAt(from.length() - tail))) {
      tail--;
    }
    return new TextChange(
        new Span(start, from.length() - tail), to.substring(start, to.length() - tail));
  }
}
