package dev.tarn.engine.pipeline;

/** Follows the brackets and quotes of a text that is meant as SQL, a character at a time. */
final class Nesting {
  private final StringBuilder brackets = new StringBuilder();
  private boolean crossed;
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
      brackets.append(c == '(' ? ')' : c == '[' ? ']' : '}');
    } else if ((c == ')' || c == ']' || c == '}') && !brackets.isEmpty()) {
      crossed |= brackets.charAt(brackets.length() - 1) != c;
      brackets.setLength(brackets.length() - 1);
    }
    previous = c;
  }

  boolean inString() {
    return quote != 0;
  }

  boolean isOpen() {
    return inString() || !brackets.isEmpty();
  }

  /** Whether all that was opened has been closed, each by its own kind. */
  boolean isBalanced() {
    return !isOpen() && !crossed;
  }
}
