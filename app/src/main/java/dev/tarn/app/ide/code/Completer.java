package dev.tarn.app.ide.code;

/** Says what could be typed at a caret. It is called on the UI thread, so it must be quick. */
public interface Completer {
  Completer NOTHING = (_, _, _) -> Completion.NONE;

  /** {@code asked} is true if the user called for suggestions, and false if they are typing. */
  Completion complete(String text, int caret, boolean asked);
}
