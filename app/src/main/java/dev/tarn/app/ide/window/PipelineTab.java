package dev.tarn.app.ide.window;

import dev.tarn.app.ide.canvas.CanvasView;
import dev.tarn.app.ide.code.YamlView;
import dev.tarn.app.ide.editor.PipelineEditor;
import dev.tarn.app.ide.editor.Selection;
import dev.tarn.app.ide.inspector.Inspector;
import dev.tarn.app.ide.layout.Dock;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.panel.NodePanel;
import dev.tarn.app.ide.preferences.Preferences;
import dev.tarn.app.ide.project.OpenPipeline;
import dev.tarn.app.ide.prompt.NoticeBar;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.table.TableName;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.geometry.Side;
import javafx.scene.Parent;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A pipeline's canvas or text, with its inspector and its bottom panel. */
final class PipelineTab extends StackPane {
  private final OpenPipeline pipeline;
  private final Preferences preferences;
  private final CanvasView canvas;
  private final YamlView yaml;
  private final Inspector inspector;
  private final NodePanel panel;
  private final ToggleGroup faces = new ToggleGroup();
  private final ToggleButton canvasFace = Parts.option("Canvas", faces);
  private final ToggleButton yamlFace = Parts.option("YAML", faces);

  PipelineTab(OpenPipeline pipeline, Preferences preferences, Consumer<TableName> openTable) {
    this.pipeline = pipeline;
    this.preferences = preferences;
    PipelineEditor editor = pipeline.editor();
    canvas = new CanvasView(editor);
    yaml = new YamlView(editor);
    inspector = new Inspector(editor);
    panel = new NodePanel(editor, this::goTo);
    canvas.setOnOpenSettings(this::editSettings);
    canvas.setOnOpenTable(openTable);
    pipeline.runner().setGuides(this::showProblems, this::goTo);

    HBox switcher = Parts.styled(new HBox(canvasFace, yamlFace), "face-switch");
    switcher.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    StackPane.setAlignment(switcher, Pos.TOP_RIGHT);
    StackPane.setMargin(switcher, new Insets(12, 16, 0, 0));
    StackPane face =
        Parts.growing(
            new StackPane(
                Parts.shownWhen(canvasFace.selectedProperty(), canvas),
                Parts.shownWhen(yamlFace.selectedProperty(), yaml),
                switcher));
    face.setMinSize(0, 0);
    face.setPrefHeight(0);
    VBox middle =
        new VBox(
            new NoticeBar(pipeline.file().notice()),
            face,
            new NoticeBar(pipeline.runner().notice()));
    Dock rows = new Dock(middle, panel, Side.BOTTOM, preferences.bottomPanel());
    getChildren().add(new Dock(rows, inspector, Side.RIGHT, preferences.inspector()));

    (editor.document().get().isEditable() ? canvasFace : yamlFace).setSelected(true);
    canvasFace.setFocusTraversable(false);
    yamlFace.setFocusTraversable(false);
    faces.selectedToggleProperty().addListener((_, _, _) -> Platform.runLater(this::requestFocus));
  }

  OpenPipeline pipeline() {
    return pipeline;
  }

  /** Brings the canvas into view, laid out and with the focus, to be acted on. */
  CanvasView canvas() {
    if (!canvasFace.isSelected()) {
      toggleYaml();
    }
    Parent root = getScene().getRoot();
    root.applyCss();
    root.layout();
    canvas.requestFocus();
    return canvas;
  }

  ObservableValue<Boolean> showsYaml() {
    return yamlFace.selectedProperty();
  }

  void toggleYaml() {
    (yamlFace.isSelected() ? canvasFace : yamlFace).setSelected(true);
    requestFocus();
  }

  void editSettings() {
    preferences.inspector().shown().setValue(true);
    inspector.focusFirstField();
  }

  void showRows() {
    preferences.bottomPanel().shown().setValue(true);
    panel.showRows();
  }

  void showProblems() {
    preferences.bottomPanel().shown().setValue(true);
    panel.showProblems();
  }

  void goTo(Place place) {
    PipelineEditor editor = pipeline.editor();
    if (place instanceof Place.InNode inNode
        && canvasFace.isSelected()
        && editor.document().get().isEditable()) {
      editor.selection().set(Selection.of(inNode.node()));
      canvas().reveal(inNode.node());
      if (!inNode.path().isEmpty()) {
        preferences.inspector().shown().setValue(true);
        inspector.reveal(place);
      }
    } else {
      yamlFace.setSelected(true);
      yaml.reveal(place);
    }
  }

  @Override
  public void requestFocus() {
    (yamlFace.isSelected() ? yaml : canvas).requestFocus();
  }
}
