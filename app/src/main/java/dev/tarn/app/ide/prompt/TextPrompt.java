package dev.tarn.app.ide.prompt;

import dev.tarn.engine.problem.TarnException;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Asks for a line of text, and stays open to say why if the answer is refused. */
public final class TextPrompt implements Prompt {
  /** What the text is. */
  public enum Kind {
    NAME,
    FOLDER
  }

  /** Acts on an answer, and then calls one of the two handlers. */
  public interface Action {
    void attempt(String answer, Runnable accepted, Consumer<TarnException> refused);
  }

  private final String title;
  private final String message;
  private final Kind kind;
  private final String verb;
  private final Action action;
  private final StringProperty text;
  private final ReadOnlyStringWrapper error = new ReadOnlyStringWrapper("");
  private final ReadOnlyBooleanWrapper busy = new ReadOnlyBooleanWrapper();

  /** {@code verb} labels the button that submits the text. */
  public TextPrompt(
      String title, String message, Kind kind, String proposal, String verb, Action action) {
    this.title = title;
    this.message = message;
    this.kind = kind;
    this.verb = verb;
    this.action = action;
    this.text = new SimpleStringProperty(proposal);
    text.addListener((_, _, _) -> error.set(""));
  }

  @Override
  public String title() {
    return title;
  }

  @Override
  public String message() {
    return message;
  }

  public StringProperty text() {
    return text;
  }

  public ReadOnlyStringProperty error() {
    return error.getReadOnlyProperty();
  }

  Kind kind() {
    return kind;
  }

  String verb() {
    return verb;
  }

  ReadOnlyBooleanProperty busy() {
    return busy.getReadOnlyProperty();
  }

  void submit(Runnable accepted) {
    if (busy.get() || text.get().isBlank()) {
      return;
    }
    busy.set(true);
    action.attempt(
        text.get().strip(),
        accepted,
        refusal -> {
          busy.set(false);
          error.set(refusal.getMessage());
        });
  }
}
