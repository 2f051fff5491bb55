package dev.tarn.app.ide.grid;

import org.jspecify.annotations.Nullable;

/** How a value is written in a cell. */
final class CellText {
  private static final int LONGEST_LINE = 300;
  private static final int LONGEST_HOVER = 2_000;
  private static final int FIRST_WIDE_LETTER = 0x2E80;

  private CellText() {}

  /** The start of a value on one line, with its control characters made visible. */
  static String line(@Nullable String value) {
    return value == null
        ? "null"
        : start(value, LONGEST_LINE)
            .replace("\r\n", "↵")
            .replace('\n', '↵')
            .replace('\r', '↵')
            .replace('\t', '→');
  }

  static String hover(String value) {
    return value.length() <= LONGEST_HOVER
        ? value
        : start(value, LONGEST_HOVER) + "\nCopy the cell for the rest.";
  }

  /** About how many letters of the code font a text is wide. */
  static int letters(String text) {
    return text.codePoints().map(letter -> letter < FIRST_WIDE_LETTER ? 1 : 2).sum();
  }

  private static String start(String value, int length) {
    if (value.length() <= length) {
      return value;
    }
    return value.substring(0, value.offsetByCodePoints(length, -1)) + "…";
  }
}
