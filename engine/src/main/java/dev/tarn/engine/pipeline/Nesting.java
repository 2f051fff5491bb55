package dev.tarn.engine.pipeline;

/** Follows the brackets and quotes of a text that is meant as SQL, a character at a time. */
final class Nesting {
  private int depth;
  private char quote;
  private char previous = ' ';

  static Nesting of(String text) {
    Nesting nesting = new Nesting();
    for (int i = 0; i < text.length(); i++) {
      nesting.pass(text.charAt(i));
    }
    return nesting;
  }

  void pass(char c) {
    if (inString()) {
      quote = c == quote ? 0 : quote;
    } else if (c == '\'' || c == '"') {
      // After a letter it is an apostrophe, as in O'Brien.
      quote = Character.isLetterOrDigit(previous) ? 0 : c;
    } else if (c == '(' || c == '[' || c == '{') {
      depth++;
    } else if (c == ')' || c == ']' || c == '}') {
      depth--;
    }
    previous = c;
  }

  boolean inString() {
    return quote != 0;
  }

  boolean isOpen() {
    return inString() || depth > 0;
  }
}
