package dev.tarn.app.ide.prompt;

import java.util.List;
import java.util.Optional;

/**
 * Something to tell the user without stopping their work.
 *
 * @param dismiss what its close button does; without one it stays until a choice is made
 */
public record Notice(Tone tone, String text, List<Choice> choices, Optional<Runnable> dismiss) {
  /** What kind of news it is. */
  public enum Tone {
    INFO,
    SUCCESS,
    WARNING,
    ERROR
  }
}
