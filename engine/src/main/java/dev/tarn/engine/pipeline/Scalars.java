package dev.tarn.engine.pipeline;

import java.util.HexFormat;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Spells single values so that YAML reads them back unchanged. */
final class Scalars {
  private static final String INDICATORS = "?:,[]{}#&*!|>'\"%@`";

  private Scalars() {}

  /** On one line, with quotes only where they are needed. */
  static String spell(Value.Scalar scalar, boolean inFlow) {
    String text = scalar.text();
    boolean plain =
        scalar.kind() != Value.Kind.TEXT
            || (Value.Kind.of(text) == Value.Kind.TEXT && canBePlain(text, inFlow));
    return plain ? text : quoted(text);
  }

  /**
   * Double quotes come first, because single ones look like a SQL string. Those are for text that
   * would need escapes.
   */
  static String quoted(String text) {
    boolean hasEscapes = text.contains("\"") || text.contains("\\");
    if (hasEscapes && text.codePoints().allMatch(Scalars::isVisible)) {
      return "'" + text.replace("'", "''") + "'";
    }
    StringBuilder out = new StringBuilder("\"");
    text.codePoints()
        .forEach(
            c -> {
              switch (c) {
                case '"', '\\' -> out.append('\\').append((char) c);
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default ->
                    out.append(
                        isVisible(c)
                            ? Character.toString(c)
                            : "\\u" + HexFormat.of().toHexDigits((char) c));
              }
            });
    return out.append('"').toString();
  }

  /** Whether the text has several lines, and a literal block can hold them. */
  static boolean suitsBlock(String text) {
    return text.contains("\n")
        && !text.isBlank()
        && text.codePoints().allMatch(c -> c == '\n' || c == '\t' || isVisible(c));
  }

  static boolean canBePlain(String text, boolean inFlow) {
    return !text.isEmpty()
        && INDICATORS.indexOf(text.charAt(0)) < 0
        && !text.startsWith(" ")
        && !text.endsWith(" ")
        && !text.endsWith(":")
        && !text.equals("-")
        && !text.startsWith("- ")
        && !text.startsWith("---")
        && !text.startsWith("...")
        && !text.contains(": ")
        && !text.contains(" #")
        && text.codePoints().allMatch(c -> isVisible(c) && !(inFlow && ",[]{}?:()".indexOf(c) >= 0))
        && !Nesting.of(text).inString();
  }

  private static boolean isVisible(int c) {
    return !Character.isISOControl(c)
        && c != 0x2028
        && c != 0x2029
        && c != 0xFEFF
        && StreamReader.isPrintable(c);
  }
}
