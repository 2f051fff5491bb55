package dev.tarn.app.ide.inspector;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.engine.problem.Place;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;

/** Shows and edits what is selected. */
public final class Inspector extends StackPane {
  public Inspector(PipelineEditor editor) {
    super(new Label(editor.name()));
    setPrefWidth(290);
  }

  public void focusFirstField() {
    requestFocus();
  }

  public void reveal(Place place) {
    requestFocus();
  }
}
