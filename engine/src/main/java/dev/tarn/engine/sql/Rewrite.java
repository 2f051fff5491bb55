package dev.tarn.engine.sql;

import dev.tarn.engine.problem.Span;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** Replacements in a text that do not overlap, and the way back from the result to the original. */
final class Rewrite {
  private record Edit(Span span, String text) {}

  private final String original;
  private final TreeMap<Integer, Edit> edits = new TreeMap<>();
  private final UnaryOperator<Span> before;

  Rewrite(String original) {
    this(original, span -> span);
  }

  private Rewrite(String original, UnaryOperator<Span> before) {
    this.original = original;
    this.before = before;
  }

  /** The same edits to the result of an earlier rewrite, whose original is then the source. */
  Rewrite after(Rewrite earlier) {
    Rewrite chained = new Rewrite(original, earlier::source);
    chained.edits.putAll(edits);
    return chained;
  }

  void replace(Span span, String text) {
    edits.put(span.start(), new Edit(span, text));
  }

  String result() {
    StringBuilder result = new StringBuilder();
    int position = 0;
    for (Edit edit : edits.values()) {
      result.append(original, position, edit.span().start()).append(edit.text());
      position = edit.span().end();
    }
    return result.append(original, position, original.length()).toString();
  }

  /** The part of the original that became this part of the result. */
  Span source(Span span) {
    int start = source(span.start(), false);
    return before.apply(new Span(start, Math.max(start, source(span.end(), true))));
  }

  private int source(int index, boolean isEnd) {
    int growth = 0;
    for (Edit edit : edits.values()) {
      int start = edit.span().start() + growth;
      if (index <= start) {
        break;
      }
      if (index < start + edit.text().length()) {
        return isEnd ? edit.span().end() : edit.span().start();
      }
      growth += edit.text().length() - (edit.span().end() - edit.span().start());
    }
    return Math.clamp(index - growth, 0, original.length());
  }
}
