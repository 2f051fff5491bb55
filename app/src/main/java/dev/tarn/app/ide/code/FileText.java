package dev.tarn.app.ide.code;

import dev.tarn.engine.problem.Span;
import java.util.Arrays;

/** A file's text, and the same text as an editor holds it, with every line end a line feed. */
final class FileText {
  private final String file;
  private final String shown;

  /** Where in {@link #shown} the line feeds are that stand for two characters. */
  private final int[] pairs;

  FileText(String file) {
    this.file = file;
    shown = file.replace("\r\n", "\n").replace('\r', '\n');
    pairs = new int[file.length() - shown.length()];
    int at = -1;
    for (int pair = 0; pair < pairs.length; pair++) {
      at = file.indexOf("\r\n", at + 1);
      pairs[pair] = at - pair;
    }
  }

  String shown() {
    return shown;
  }

  int toFile(int index) {
    int found = Arrays.binarySearch(pairs, index);
    return index + (found >= 0 ? found : -found - 1);
  }

  Span toShown(Span span) {
    return new Span(toShown(span.start()), toShown(span.end()));
  }

  /** The file after its shown text became {@code next}. New lines end as most of the others do. */
  String edited(String next) {
    TextChange change = TextChange.between(shown, next);
    long lines = shown.chars().filter(letter -> letter == '\n').count();
    return file.substring(0, toFile(change.replaces().start()))
        + (pairs.length * 2L > lines ? change.with().replace("\n", "\r\n") : change.with())
        + file.substring(toFile(change.replaces().end()));
  }

  private int toShown(int index) {
    int low = 0;
    int high = pairs.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (pairs[middle] + middle < index) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return Math.min(index - low, shown.length());
  }
}
