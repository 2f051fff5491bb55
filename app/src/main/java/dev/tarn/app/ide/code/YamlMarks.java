package dev.tarn.app.ide.code;

import dev.tarn.app.ide.code.Mark.Look;
import dev.tarn.engine.problem.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Colours YAML line by line, so that text that does not parse is coloured too. */
final class YamlMarks {
  private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\.)*+\"?|'(?:[^']++|'')*+'?";
  private static final Pattern KEY =
      Pattern.compile("(" + QUOTED + "|[^\\s\\[{#\"'](?:[^:#]++|:(?=\\S))*+):(?=\\s|$)");
  private static final Pattern INDENT = Pattern.compile(" *+(?:- ++)*+");
  private static final Pattern BLOCK = Pattern.compile(" *+[|>][-+\\d]*+ *+(?:#.*)?");
  private static final Pattern IN_VALUE =
      Pattern.compile(
          "(?<comment>(?<!\\S)#.*)|(?<![\\w'\"])(?<string>"
              + QUOTED
              + ")|(?<parameter>\\$\\{[^}$]*+}|\\$\\w++)"
              + "|(?<![^\\s{,])(?<key>[\\w-]++)(?=: )"
              + "|(?<![^\\s\\[(,])(?<number>-?\\d++(?:\\.\\d++)?|true|false|null)(?![^\\s\\]}),])");
  private static final List<Look> IN_VALUE_LOOKS =
      List.of(Look.COMMENT, Look.STRING, Look.PARAMETER, Look.KEY, Look.NUMBER);

  private final String text;
  private final List<Mark> marks = new ArrayList<>();
  private boolean inNodes;
  private int nodeIndent = -1;

  private YamlMarks(String text) {
    this.text = text;
  }

  static List<Mark> in(String text) {
    YamlMarks reader = new YamlMarks(text);
    int start = 0;
    while (start < text.length()) {
      start = reader.line(start) + 1;
    }
    return reader.marks;
  }

  /** The spaces that should start a new line after {@code line}. */
  static String indentAfter(String line) {
    int indent = line.length() - line.stripLeading().length();
    boolean opens = line.matches("[^#]*:\\s*([|>][-+]?\\s*)?");
    return " ".repeat(opens ? indent + 2 : indent);
  }

  /** Marks a line, with the block of text that it opens, and returns where that ends. */
  private int line(int start) {
    int end = lineEnd(start);
    int at = after(INDENT, start, end);
    int indent = at - start;
    Matcher key = KEY.matcher(text).region(at, end);
    if (key.lookingAt()) {
      marks.add(new Mark(new Span(at, key.end(1)), keyLook(key.group(1), indent)));
      at = key.end();
    }
    Matcher part = IN_VALUE.matcher(text).region(at, end);
    while (part.find()) {
      for (int group = 1; group <= IN_VALUE_LOOKS.size(); group++) {
        if (part.start(group) >= 0) {
          marks.add(new Mark(new Span(part.start(), part.end()), IN_VALUE_LOOKS.get(group - 1)));
        }
      }
    }
    return BLOCK.matcher(text).region(at, end).matches() ? block(end, indent) : end;
  }

  /** A block of text in a pipeline is nearly always SQL. */
  private int block(int start, int indent) {
    int end = start;
    while (end < text.length()) {
      String line = text.substring(end + 1, lineEnd(end + 1));
      if (!line.isBlank() && line.length() - line.stripLeading().length() <= indent) {
        break;
      }
      end += line.length() + 1;
    }
    for (Mark mark : Mark.inSql(text.substring(start, end))) {
      Span span = mark.span();
      marks.add(new Mark(new Span(start + span.start(), start + span.end()), mark.look()));
    }
    return end;
  }

  private Look keyLook(String key, int indent) {
    if (indent == 0) {
      inNodes = key.equals("nodes");
      nodeIndent = -1;
    } else if (inNodes && nodeIndent < 0) {
      nodeIndent = indent;
    }
    return indent == nodeIndent ? Look.NODE : Look.KEY;
  }

  private int lineEnd(int start) {
    int end = text.indexOf('\n', start);
    return end < 0 ? text.length() : end;
  }

  private int after(Pattern pattern, int start, int end) {
    Matcher matcher = pattern.matcher(text).region(start, end);
    return matcher.lookingAt() ? matcher.end() : start;
  }
}
