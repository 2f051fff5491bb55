package dev.tarn.app.cli;

import java.util.HexFormat;

/** Text as a terminal shows it. */
final class Cells {
  private Cells() {}

  /**
   * Spells out control characters, so that data can neither break a line nor steer the terminal.
   */
  static String printable(String text) {
    if (text.chars().noneMatch(Character::isISOControl)) {
      return text;
    }
    StringBuilder shown = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> {
              switch (c) {
                case '\n' -> shown.append("\\n");
                case '\r' -> shown.append("\\r");
                case '\t' -> shown.append("\\t");
                default ->
                    shown.append(
                        Character.isISOControl(c)
                            ? "\\x" + HexFormat.of().toHexDigits((byte) c)
                            : Character.toString(c));
              }
            });
    return shown.toString();
  }

  /** The number of terminal cells that printable text fills. */
  static int width(String text) {
    return text.codePoints().map(Cells::width).sum();
  }

  private static int width(int c) {
    if (c < 0x300) {
      return 1;
    }
    int type = Character.getType(c);
    if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        Character.isIdeographic(c)
            || Character.isEmojiPresentation(c)
            || (c >= 0x3000 && c <= 0x33FF)
            || (c >= 0xAC00 && c <= 0xD7A3)
            || (c >= 0xFF01 && c <= 0xFF60);
    return wide ? 2 : 1;
  }
}
