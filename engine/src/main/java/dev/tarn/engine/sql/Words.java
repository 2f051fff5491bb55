package dev.tarn.engine.sql;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;

/** A text's tokens by number. Before the first and after the last there are empty ones. */
final class Words {
  private final String text;
  private final List<Token> tokens;
  private final int[] depths;

  /** The words [from, to) of one argument, and the folded name before its {@code =>}, if any. */
  record Argument(String name, int from, int to) {}

  Words(String text) {
    this.text = text;
    List<Token> all = new ArrayList<>(SqlText.words(text));
    while (!all.isEmpty() && all.getLast().getType() == SqlLexer.SEMICOLON) {
      all.removeLast();
    }
    tokens = all;
    depths = new int[all.size()];
    for (int i = 0, depth = 0; i < depths.length; i++) {
      depth -= isAny(i, ")", "]", "}") ? 1 : 0;
      depths[i] = depth;
      depth += isAny(i, "(", "[", "{") ? 1 : 0;
    }
  }

  int size() {
    return tokens.size();
  }

  /** Folded, with its quotes if it has any. */
  String at(int index) {
    return index < 0 || index >= size() ? "" : Sql.fold(tokens.get(index).getText());
  }

  /** As typed, without quotes. */
  String value(int index) {
    return at(index).isEmpty() ? "" : SqlText.unquote(tokens.get(index).getText());
  }

  boolean isAny(int index, String... choices) {
    return List.of(choices).contains(at(index));
  }

  /** Whether a phrase starts here. */
  boolean are(int index, String... phrase) {
    return IntStream.range(0, phrase.length).allMatch(i -> at(index + i).equals(phrase[i]));
  }

  boolean has(String word) {
    return IntStream.range(0, size()).anyMatch(i -> at(i).equals(word));
  }

  boolean is(int index, SqlToken.Kind kind) {
    return !at(index).isEmpty() && SqlText.kind(tokens.get(index)) == kind;
  }

  boolean isName(int index) {
    return is(index, SqlToken.Kind.NAME) || is(index, SqlToken.Kind.QUOTED_NAME);
  }

  /** Where a phrase next stands outside all brackets; else {@link #size}. */
  int outermost(int from, String... phrase) {
    return IntStream.range(from, size())
        .filter(i -> depths[i] == 0 && are(i, phrase) && !isAny(i - 1, ".", "distinct"))
        .findFirst()
        .orElse(size());
  }

  /** The bracket that closes the one at {@code open}; else {@link #size}. */
  int close(int open) {
    return IntStream.range(open + 1, size())
        .filter(i -> depths[i] == depths[open])
        .findFirst()
        .orElse(size());
  }

  List<Argument> arguments(int open) {
    List<Argument> found = new ArrayList<>();
    int close = close(open);
    for (int from = open + 1, i = from; i <= close; i++) {
      if (i == close || (depths[i] == depths[open] + 1 && at(i).equals(","))) {
        int arrow = isAny(from + 1, "=>", ":=", "=") ? 1 : are(from + 1, ":", "=") ? 2 : 0;
        arrow += are(from + 1, "=", ">") ? 1 : 0;
        int start = arrow == 0 ? from : from + 1 + arrow;
        if (start < i) {
          found.add(new Argument(arrow == 0 ? "" : Sql.fold(value(from)), start, i));
        }
        from = i + 1;
      }
    }
    return found;
  }

  /** The characters of the words [from, to); past the end, those of the last word. */
  Span span(int from, int to) {
    return new Span(
        tokens.get(Math.min(from, size() - 1)).getStartIndex(),
        tokens.get(Math.min(to, size()) - 1).getStopIndex() + 1);
  }

  Span span(int index) {
    return span(index, index + 1);
  }

  String text(int from, int to) {
    return span(from, to).of(text);
  }
}
