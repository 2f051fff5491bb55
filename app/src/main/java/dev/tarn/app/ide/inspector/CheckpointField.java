package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.engine.data.Durations;
import dev.tarn.engine.plan.Plan;
import dev.tarn.engine.problem.TarnException;
import java.time.Duration;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;

/** How often a pipeline's streams commit. It shows only if there are any. */
final class CheckpointField {
  private final PipelineEditor editor;
  private final ComboBox<String> every = new ComboBox<>();
  private final Node view;

  CheckpointField(PipelineEditor editor) {
    this.editor = editor;
    every.getItems().addAll("step", "1s", "5s", "30s", "1m", "5m");
    every.setEditable(true);
    every.setId("checkpoint-every");
    every.setAccessibleText("Checkpoint every");
    every.setMaxWidth(Double.MAX_VALUE);
    every.valueProperty().addListener((_, _, text) -> choose(text == null ? "" : text.strip()));
    view =
        Forms.section(
            "Checkpoint every",
            Forms.note("How often tables, offsets and state commit together, from the next start."),
            every);
  }

  Node view() {
    return view;
  }

  void refresh() {
    Forms.show(view, editor.plan().get().filter(Plan::streams).isPresent());
    every.setValue(current());
  }

  private String current() {
    Duration length = editor.document().get().checkpointEvery();
    return length.isZero() ? "step" : Durations.spell(length);
  }

  private void choose(String text) {
    if (!text.equals(current())) {
      try {
        editor.replaceText("", editor.document().get().withCheckpoint(text).text());
      } catch (TarnException e) {
        editor.tell(e.getMessage());
        editor.background().onUi(this::refresh);
      }
    }
  }
}
