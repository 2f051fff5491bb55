package dev.tarn.engine.pipeline;

import java.util.List;

/** Collects YAML text in block style, from new values and from lines of an old text. */
final class YamlWriter {
  private static final int STEP = 2;

  /** YAML wants a longer key announced by a question mark. */
  private static final int LONGEST_KEY = 1000;

  private final StringBuilder out = new StringBuilder();
  private final String lineBreak;

  /** After a block scalar, lines indented further than this would become part of it; else -1. */
  private int blockIndent = -1;

  private boolean blockTakesBlankLines;

  YamlWriter(String lineBreak) {
    this.lineBreak = lineBreak;
  }

  String text() {
    return out.toString();
  }

  /** What starts a map's entry: its indentation, key and colon. */
  String head(int indent, String key) {
    String margin = " ".repeat(indent);
    String spelt = Scalars.spell(Value.text(key), false);
    return spelt.length() > LONGEST_KEY
        ? margin + "? " + spelt + lineBreak + margin + ":"
        : margin + spelt + ":";
  }

  /** Adds text as it is. */
  void copy(String text) {
    if (!text.isEmpty()) {
      out.append(text);
      blockIndent = -1;
    }
  }

  void line(String text) {
    copy(text + lineBreak);
  }

  /** Notes that the last thing added was a block scalar, under a key or dash at that indent. */
  void endedInBlock(int indent, boolean takesBlankLines) {
    blockIndent = indent;
    blockTakesBlankLines = takesBlankLines;
  }

  /** Adds whole lines that are blank or comments, such that no block scalar swallows them. */
  void gap(String lines) {
    if (blockIndent < 0) {
      out.append(lines);
      return;
    }
    for (String line : lines.lines().toList()) {
      if (blockIndent < 0) {
        line(line);
      } else if (!line.isBlank()) {
        String comment = line.stripLeading();
        line(" ".repeat(Math.min(blockIndent, line.length() - comment.length())) + comment);
      } else if (!blockTakesBlankLines) {
        out.append(lineBreak);
      }
    }
  }

  /** Adds the blank lines and comments that followed the last copied text all along. */
  void sameGap(String lines) {
    out.append(lines);
    blockIndent = lines.isBlank() ? blockIndent : -1;
  }

  int length() {
    return out.length();
  }

  /** Turns a space that was written as indentation into a list's dash. */
  void dashAt(int index) {
    out.setCharAt(index, '-');
  }

  void comments(int indent, List<String> comments) {
    comments.forEach(comment -> gap(" ".repeat(indent) + comment + lineBreak));
  }

  /** Writes a value that fits on its head's line, or a block scalar. */
  void scalar(String head, int indent, Value.Scalar value, String comment) {
    String text = value.text();
    if (!Scalars.suitsBlock(text)) {
      line(
          head
              + (value.equals(Value.plain("")) ? "" : " " + Scalars.spell(value, false))
              + comment);
      return;
    }
    boolean keeps = text.endsWith("\n\n");
    String chomping = keeps ? "+" : text.endsWith("\n") ? "" : "-";
    boolean startsWithSpace = " \t\n".indexOf(text.charAt(0)) >= 0;
    line(head + " |" + (startsWithSpace ? String.valueOf(STEP) : "") + chomping + comment);
    text.lines().forEach(line -> line(line.isEmpty() ? "" : " ".repeat(indent + STEP) + line));
    endedInBlock(indent, keeps);
  }
}
