package dev.tarn.app.ide.prompt;

import dev.tarn.engine.problem.TarnException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The dialogs that wait for the user, and the status bar's message. Use it from the UI thread. */
public final class Prompts {
  private final Deque<Prompt> waiting = new ArrayDeque<>();
  private final ReadOnlyObjectWrapper<Optional<Prompt>> current =
      new ReadOnlyObjectWrapper<>(Optional.empty());
  private final StringProperty message = new SimpleStringProperty("");

  /** The dialog to show. Any others wait their turn. */
  public ReadOnlyObjectProperty<Optional<Prompt>> current() {
    return current.getReadOnlyProperty();
  }

  public StringProperty message() {
    return message;
  }

  /** Puts a sentence in the status bar; listeners hear of it even if it is there already. */
  public void tell(String sentence) {
    message.set("");
    message.set(sentence);
  }

  /** Queues a dialog, unless one that says the same is waiting, as after a double click. */
  public void show(Prompt prompt) {
    if (waiting.stream()
        .noneMatch(
            other ->
                other.title().equals(prompt.title()) && other.message().equals(prompt.message()))) {
      waiting.add(prompt);
      publish();
    }
  }

  public void ask(String title, String question, Choice... choices) {
    show(new Prompt.Question(title, question, List.of(choices)));
  }

  /** A handler that shows a failure under a title. */
  public Consumer<TarnException> failure(String title) {
    return failure -> ask(title, failure.getMessage());
  }

  public void choose(Choice choice) {
    dismiss();
    choice.action().run();
  }

  public void submit(TextPrompt prompt) {
    prompt.submit(() -> withdraw(prompt));
  }

  public void dismiss() {
    Optional.ofNullable(waiting.peek()).ifPresent(this::withdraw);
  }

  void withdraw(Prompt prompt) {
    if (prompt instanceof PlanPrompt plan) {
      plan.close();
    }
    waiting.remove(prompt);
    publish();
  }

  private void publish() {
    current.set(Optional.ofNullable(waiting.peek()));
  }
}
