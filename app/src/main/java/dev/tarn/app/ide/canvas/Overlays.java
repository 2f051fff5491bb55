package dev.tarn.app.ide.canvas;

import atlantafx.base.theme.Styles;
import dev.tarn.app.ide.canvas.action.Board;
import dev.tarn.app.ide.theme.Icons;
import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/**
 * What floats over the diagram: the zoom controls, the legend, the advice on an empty one, and a
 * warning.
 */
final class Overlays extends StackPane {
  Overlays(CanvasView canvas, Board board, Camera camera) {
    getStyleClass().add("overlays");
    setPickOnBounds(false);
    Node advice = advice(canvas);
    Label banner =
        Looks.styled(
            new Label(
                "The text has an error. Mend it in the YAML view to edit here again.",
                Icons.of("alert-triangle")),
            "banner");
    banner.setId("canvas-banner");
    Node controls = controls(canvas, camera);
    StackPane.setAlignment(banner, Pos.TOP_LEFT);
    StackPane.setAlignment(controls, Pos.BOTTOM_LEFT);
    Legend legend = new Legend(board.editor());
    StackPane.setAlignment(legend, Pos.BOTTOM_RIGHT);
    getChildren().addAll(advice, banner, legend, controls);
    board
        .editor()
        .document()
        .subscribe(
            document -> {
              boolean empty = document.pipeline().nodes().isEmpty();
              banner.setVisible(!document.isEditable());
              advice.setVisible(empty && document.isEditable());
              controls.setVisible(!empty);
            });
  }

  private static Node advice(CanvasView canvas) {
    Button add = Looks.styled(new Button("Add a node", Icons.of("plus")), Styles.ACCENT);
    add.setOnAction(_ -> canvas.quickAdd());
    List<Node> words =
        List.of(
            Looks.styled(new StackPane(Icons.of("file-plus")), "advice-icon"),
            Looks.styled(new Label("Drop a data file here to begin"), "advice-title", "strong"),
            Looks.styled(
                new Label(
                    "CSV, JSON or Parquet. Or drag in a table or a node from the side bar,\n"
                        + "or press Tab to search for one."),
                "advice-text"));
    VBox advice = Looks.styled(new VBox(), "advice");
    advice.setId("canvas-advice");
    // Drops and double clicks go through to the canvas.
    advice.setPickOnBounds(false);
    words.forEach(node -> node.setMouseTransparent(true));
    advice.getChildren().addAll(words);
    advice.getChildren().add(add);
    return advice;
  }

  private static Node controls(CanvasView canvas, Camera camera) {
    Button level =
        Looks.styled(button("zoom-reset", "Actual size", canvas::resetZoom), "zoom-level");
    level.textProperty().bind(camera.property().map(view -> Math.round(view.zoom() * 100) + "%"));
    HBox controls =
        new HBox(
            button("zoom-out", "Zoom out", "minus", canvas::zoomOut),
            level,
            button("zoom-in", "Zoom in", "plus", canvas::zoomIn),
            button("zoom-fit", "Fit to the window", "maximize", canvas::fit),
            button("auto-layout", "Arrange the nodes", "layout", canvas::autoLayout));
    controls.setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    return Looks.styled(controls, "zoom-controls");
  }

  private static Button button(String id, String name, String icon, Runnable action) {
    Button button = button(id, name, action);
    button.setGraphic(Icons.of(icon));
    return button;
  }

  private static Button button(String id, String name, Runnable action) {
    Button button = new Button();
    button.setId(id);
    button.setAccessibleText(name);
    button.setTooltip(Looks.tooltip(name));
    button.setFocusTraversable(false);
    button.setOnAction(_ -> action.run());
    return button;
  }
}
