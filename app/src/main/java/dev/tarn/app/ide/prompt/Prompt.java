package dev.tarn.app.ide.prompt;

import java.util.List;

/** What a dialog shows. Every one can be dismissed, which does nothing. */
public sealed interface Prompt permits Prompt.Question, TextPrompt, PlanPrompt {
  String title();

  String message();

  /** A message with buttons. Without choices it only informs. */
  record Question(String title, String message, List<Choice> choices) implements Prompt {}
}
