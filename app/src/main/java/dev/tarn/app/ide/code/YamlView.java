package dev.tarn.app.ide.code;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.engine.problem.Place;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;

/** A pipeline's text. */
public final class YamlView extends StackPane {
  public YamlView(PipelineEditor editor) {
    super(new Label(editor.name()));
  }

  public void reveal(Place place) {
    requestFocus();
  }
}
