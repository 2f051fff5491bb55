package dev.tarn.app.ide.editor;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;

/** The earlier and later texts of a document. */
public final class EditHistory {
  private static final int MOST_STEPS = 500;

  private final Deque<String> earlier = new ArrayDeque<>();
  private final Deque<String> later = new ArrayDeque<>();
  private final ReadOnlyBooleanWrapper canUndo = new ReadOnlyBooleanWrapper();
  private final ReadOnlyBooleanWrapper canRedo = new ReadOnlyBooleanWrapper();
  private String openField = "";

  public ReadOnlyBooleanProperty canUndo() {
    return canUndo.getReadOnlyProperty();
  }

  public ReadOnlyBooleanProperty canRedo() {
    return canRedo.getReadOnlyProperty();
  }

  /** Makes the next change a step of its own, even if it is typed in the same field. */
  public void endStep() {
    openField = "";
  }

  /** Adds a step, so that the next undo leads to a text that the editor never showed. */
  public void remember(String text) {
    record("", text);
  }

  void record(String field, String before) {
    if (field.isEmpty() || !field.equals(openField)) {
      earlier.push(before);
      if (earlier.size() > MOST_STEPS) {
        earlier.removeLast();
      }
    }
    openField = field;
    later.clear();
    publish();
  }

  Optional<String> undo(String current) {
    return move(earlier, later, current);
  }

  Optional<String> redo(String current) {
    return move(later, earlier, current);
  }

  private Optional<String> move(Deque<String> from, Deque<String> to, String current) {
    Optional<String> text = Optional.ofNullable(from.poll());
    text.ifPresent(_ -> to.push(current));
    endStep();
    publish();
    return text;
  }

  private void publish() {
    canUndo.set(!earlier.isEmpty());
    canRedo.set(!later.isEmpty());
  }
}
