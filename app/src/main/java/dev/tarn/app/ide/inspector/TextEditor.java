package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.code.CodeField;
import dev.tarn.engine.problem.Span;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;

/** A field for a single value, with its problems under it. */
final class TextEditor implements ValueEditor {
  private final CodeField field;
  private final VBox view;

  TextEditor(TextDraft draft, CodeField field, String prompt) {
    this.field = field;
    view = new VBox(field, Forms.problems(draft.problems()));
    field.setPrompt(prompt);
    field.onEdit(draft::type);
    field.onLeave(draft.listener::paused);
    draft.text().subscribe(text -> field.setText(text));
    draft.problems().subscribe(problems -> field.setProblems(problems));
  }

  TextEditor withChevron() {
    return framed(Forms::withChevron);
  }

  TextEditor withButton(String icon, String label, Runnable action) {
    Button button = Forms.iconButton(icon, label, action);
    button.setFocusTraversable(true);
    return framed(bare -> Forms.withEnd(bare, button));
  }

  @Override
  public Node view() {
    return view;
  }

  @Override
  public void focus(List<String> path, Optional<Span> span) {
    field.focus(span);
  }

  @Override
  public void name(String id, String label) {
    field.setId(id);
    field.setAccessibleText(label);
  }

  private TextEditor framed(Function<CodeField, Node> frame) {
    view.getChildren().remove(field);
    view.getChildren().addFirst(frame.apply(field));
    return this;
  }
}
