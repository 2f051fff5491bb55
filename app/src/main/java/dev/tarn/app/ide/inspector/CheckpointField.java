package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.engine.data.Durations;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.problem.TarnException;
import java.time.Duration;
import javafx.scene.Node;
import javafx.scene.control.TextField;

/** How often a pipeline's streams commit. It shows only if there are any. */
final class CheckpointField {
  private final PipelineEditor editor;
  private final TextField every = new TextField();
  private String seen = "";
  private final Node view;

  CheckpointField(PipelineEditor editor) {
    this.editor = editor;
    every.getStyleClass().add("mono");
    every.setId("checkpoint-every");
    every.setAccessibleText("Checkpoint every");

    every.setOnAction(_ -> choose());
    every.focusedProperty().subscribe(this::choose);
    view =
        Forms.section(
            "Checkpoint every",
            Forms.note(
                "How often tables, offsets and state commit together, such as 5s, or step. It holds"
                    + " from the next start."),
            every);
  }

  Node view() {
    return view;
  }

  void refresh() {
    Forms.show(view, editor.plan().get().filter(Plan::streams).isPresent());
    if (!seen.equals(current())) {
      seen = current();
      every.setText(seen);
    }
  }

  private String current() {
    Duration length = editor.document().get().checkpointEvery();
    return length.isZero() ? "step" : Durations.spell(length);
  }

  private void choose() {
    String text = every.getText().strip();
    if (!text.equals(seen)) {
      try {
        editor.replaceText("", editor.document().get().withCheckpoint(text).text());
      } catch (TarnException e) {
        editor.tell(e.getMessage());
      }
      every.setText(seen);
    }
  }
}
