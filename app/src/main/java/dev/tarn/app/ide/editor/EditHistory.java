package dev.tarn.app.ide.editor;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import javafx.beans.property.ReadOnlyBooleanProperty;
import javafx.beans.property.ReadOnlyBooleanWrapper;

/** The earlier and later texts of a document. */
public final class EditHistory {
  private static final int MOST_STEPS = 500;

  /** A text, and what was selected in it. */
  record Step(String text, Selection selection) {}

  private final Deque<Step> earlier = new ArrayDeque<>();
  private final Deque<Step> later = new ArrayDeque<>();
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
    record("", new Step(text, Selection.none()));
  }

  void record(String field, Step before) {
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

  Optional<Step> undo(Step current) {
    return move(earlier, later, current);
  }

  Optional<Step> redo(Step current) {
    return move(later, earlier, current);
  }

  private Optional<Step> move(Deque<Step> from, Deque<Step> to, Step current) {
    Optional<Step> step = Optional.ofNullable(from.poll());
    step.ifPresent(_ -> to.push(current));
    endStep();
    publish();
    return step;
  }

  private void publish() {
    canUndo.set(!earlier.isEmpty());
    canRedo.set(!later.isEmpty());
  }
}
