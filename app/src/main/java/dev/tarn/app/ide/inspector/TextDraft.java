package dev.tarn.app.ide.inspector;

import dev.tarn.engine.pipeline.Value;
import java.util.Optional;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;

/** A single value. */
final class TextDraft extends ValueDraft {
  /** How text becomes a value. */
  enum Form {
    TEXT,
    /** Text whose trailing white space means nothing. */
    SQL,
    /** A number or a flag, which the file has without quotes. */
    PLAIN,
    /** A parameter's default, which may be empty, and whose kind is its type. */
    PARAMETER
  }

  private final Form form;
  private final ReadOnlyStringWrapper text = new ReadOnlyStringWrapper("");
  private Optional<Value> loaded = Optional.empty();

  TextDraft(Form form, Listener listener) {
    super(listener);
    this.form = form;
  }

  ReadOnlyStringProperty text() {
    return text.getReadOnlyProperty();
  }

  void type(String typed) {
    text.set(typed);
    listener.typed();
  }

  void choose(String chosen) {
    step(() -> text.set(chosen));
  }

  @Override
  Optional<Value> value() {
    String typed = trimmed(text.get());
    if (loaded.isPresent() && typed.equals(loadedText())) {
      return loaded;
    } else if (form == Form.PARAMETER) {
      return Optional.of(wasQuoted() ? Value.text(typed) : Value.plain(typed));
    } else if (typed.isEmpty()) {
      return Optional.empty();
    }
    boolean plain = form == Form.PLAIN && Value.Kind.of(typed) != Value.Kind.NULL;
    return Optional.of(plain ? Value.plain(typed) : Value.text(typed));
  }

  @Override
  void load(Optional<Value> value) {
    loaded = value;
    text.set(loadedText());
  }

  private boolean wasQuoted() {
    return loaded.orElse(null) instanceof Value.Scalar scalar
        && scalar.kind() != Value.Kind.of(scalar.text());
  }

  private String loadedText() {
    return loaded.orElse(null) instanceof Value.Scalar scalar && scalar.kind() != Value.Kind.NULL
        ? trimmed(scalar.text())
        : "";
  }

  private String trimmed(String raw) {
    return form == Form.SQL ? raw.stripTrailing() : raw;
  }
}
