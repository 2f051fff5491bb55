package dev.tarn.app.ide.panel;

import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.engine.problem.Place;
import java.util.function.Consumer;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;

/** The rows, columns and SQL of what is selected, and the pipeline's problems. */
public final class NodePanel extends StackPane {
  public NodePanel(PipelineEditor editor, Consumer<Place> goTo) {
    super(new Label(editor.name()));
  }

  public void showRows() {}

  public void showProblems() {}
}
