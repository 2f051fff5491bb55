package dev.tarn.engine.sql;

import dev.tarn.engine.problem.Span;
import dev.tarn.engine.sql.grammar.TarnSqlLexer;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CodePointBuffer;
import org.antlr.v4.runtime.CodePointCharStream;
import org.antlr.v4.runtime.Token;

/** Adds the two tokens whose ends a grammar cannot describe: tagged strings and nested comments. */
final class SqlLexer extends TarnSqlLexer {
  private final String text;

  SqlLexer(String text) {
    super(characters(text));
    this.text = text;
    removeErrorListeners();
  }

  /**
   * One position for each {@code char}, not each code point, so that positions index the string.
   */
  private static CharStream characters(String text) {
    return CodePointCharStream.fromBuffer(
        CodePointBuffer.withChars(java.nio.CharBuffer.wrap(text.toCharArray())));
  }

  static Span span(Token token) {
    return new Span(token.getStartIndex(), token.getStopIndex() + 1);
  }

  @Override
  public Token emit() {
    if (_type == DOLLAR_STRING) {
      String tag = getText();
      int close = text.indexOf(tag, _input.index());
      _input.seek(close < 0 ? text.length() : close + tag.length());
      _type = STRING;
    } else if (_type == BLOCK_COMMENT) {
      int position = _input.index();
      for (int depth = 1; depth > 0 && position < text.length(); ) {
        int change = text.startsWith("/*", position) ? 1 : text.startsWith("*/", position) ? -1 : 0;
        depth += change;
        position += change == 0 ? 1 : 2;
      }
      _input.seek(position);
    }
    return super.emit();
  }
}
