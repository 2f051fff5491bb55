package dev.tarn.engine.sql;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A script as its semicolons divide it, even while it is half typed. */
public final class ScriptText {
  private final String text;
  private final List<Part> parts = new ArrayList<>();

  /**
   * One statement.
   *
   * @param span from its first word to its last
   * @param end the index after its semicolon, or after its last word if it has none
   * @param words its tokens, without comments
   */
  public record Part(Span span, int end, List<SqlToken> words) {
    public boolean isTerminated() {
      return end > span.end();
    }
  }

  public ScriptText(String text) {
    this.text = text;
    List<SqlToken> words = new ArrayList<>();
    for (SqlToken token : SqlText.tokens(text)) {
      if (token.span().of(text).equals(";")) {
        add(words, token.span().end());
        words = new ArrayList<>();
      } else if (token.kind() != SqlToken.Kind.COMMENT) {
        words.add(token);
      }
    }
    add(words, words.isEmpty() ? 0 : words.getLast().span().end());
  }

  public List<Part> parts() {
    return parts;
  }

  /** A word as it is compared: in lower case, and without its quotes. */
  public String folded(SqlToken token) {
    return Sql.fold(SqlText.unquote(token.span().of(text)));
  }

  /** The word that a statement starts with, in lower case. */
  public String verb(Part part) {
    return folded(part.words().getFirst());
  }

  /**
   * What to run for a selection: itself, or if it is empty the statement that the caret is in or
   * behind; else the next one, or the last. Within a transaction that is the whole transaction,
   * since a part of one would commit by itself.
   */
  public Optional<Span> toRun(Span selection) {
    if (selection.end() > selection.start()) {
      return Optional.of(selection);
    }
    int caret = selection.start();
    int at = 0;
    while (at < parts.size() - 1 && isPast(at, caret)) {
      at++;
    }
    int begin = -1;
    for (int i = 0; i < parts.size(); i++) {
      String verb = verb(parts.get(i));
      if (begin < 0 && (verb.equals("begin") || verb.equals("start"))) {
        begin = i;
      }
      if (begin < 0 || verb.equals("commit") || verb.equals("rollback") || i == parts.size() - 1) {
        if (i >= at) {
          int start = parts.get(begin < 0 ? i : begin).span().start();
          return Optional.of(new Span(start, parts.get(i).span().end()));
        }
        begin = -1;
      }
    }
    return Optional.empty();
  }

  private boolean isPast(int index, int caret) {
    int end = parts.get(index).end();
    return caret > end
        && (caret >= parts.get(index + 1).span().start()
            || text.substring(end, caret).contains("\n"));
  }

  private void add(List<SqlToken> words, int end) {
    if (!words.isEmpty()) {
      Span span = new Span(words.getFirst().span().start(), words.getLast().span().end());
      parts.add(new Part(span, end, words));
    }
  }
}
