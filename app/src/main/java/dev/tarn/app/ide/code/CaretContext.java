package dev.tarn.app.ide.code;

import dev.tarn.engine.problem.Span;
import dev.tarn.engine.sql.ScriptText;
import dev.tarn.engine.sql.SqlText;
import dev.tarn.engine.sql.SqlToken;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A caret within one statement of a script.
 *
 * @param statement from the statement's start to its end
 * @param word the name or the inside of the string that the caret is in; else empty, at the caret
 * @param before the words ahead of that, in lower case and without quotes
 * @param all the statement's words, likewise
 */
record CaretContext(
    Span statement, Span word, boolean inString, List<String> before, List<String> all) {

  /** Empty in a comment, in a number, and just behind a string. */
  static Optional<CaretContext> of(String text, int caret) {
    ScriptText script = new ScriptText(text);
    List<SqlToken> words = new ArrayList<>();
    int start = 0;
    int end = text.length();
    for (SqlToken token : SqlText.tokens(text)) {
      Span span = token.span();
      if (token.kind() == SqlToken.Kind.COMMENT) {
        if (span.start() < caret && caret <= span.end()) {
          return Optional.empty();
        }
      } else if (!span.of(text).equals(";")) {
        words.add(token);
      } else if (span.end() <= caret) {
        start = span.end();
        words.clear();
      } else {
        end = span.start();
        break;
      }
    }
    List<SqlToken> before =
        new ArrayList<>(words.stream().filter(token -> token.span().start() < caret).toList());
    Span word = new Span(caret, caret);
    boolean inString = false;
    if (!before.isEmpty()
        && before.getLast().span().end() >= caret
        && before.getLast().kind() != SqlToken.Kind.SYMBOL) {
      SqlToken last = before.removeLast();
      word = last.span();
      inString = last.kind() == SqlToken.Kind.STRING;
      if (inString) {
        if (!text.substring(word.start(), caret).matches("'[^'\n]*")) {
          return Optional.empty();
        }
        word = new Span(word.start() + 1, caret);
      } else if (last.kind() == SqlToken.Kind.NUMBER) {
        return Optional.empty();
      }
    }
    return Optional.of(
        new CaretContext(
            new Span(start, end),
            word,
            inString,
            before.stream().map(script::folded).toList(),
            words.stream().map(script::folded).toList()));
  }

  String verb() {
    return before.isEmpty() ? "" : before.getFirst();
  }

  /** The word so many places ahead of the caret's, or empty. */
  String back(int count) {
    return count > before.size() ? "" : before.get(before.size() - count);
  }

  /** The index among {@link #before} of the innermost parenthesis that is still open, or -1. */
  int openParenthesis() {
    int depth = 0;
    for (int i = before.size() - 1; i >= 0; i--) {
      depth += before.get(i).equals(")") ? 1 : before.get(i).equals("(") ? -1 : 0;
      if (depth < 0) {
        return i;
      }
    }
    return -1;
  }

  /** How many arguments within those parentheses are complete. */
  int argumentIndex() {
    int depth = 0;
    int commas = 0;
    for (String token : before.subList(openParenthesis() + 1, before.size())) {
      depth += token.equals("(") ? 1 : token.equals(")") ? -1 : 0;
      commas += depth == 0 && token.equals(",") ? 1 : 0;
    }
    return commas;
  }
}
