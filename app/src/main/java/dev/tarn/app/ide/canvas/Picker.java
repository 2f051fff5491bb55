package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.canvas.action.Choice;
import dev.tarn.app.ide.canvas.diagram.Viewport;
import dev.tarn.engine.pipeline.Point;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.geometry.Point2D;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The searchable list that opens on the canvas, to add a node or to choose where an edge leads. */
final class Picker extends VBox {
  private static final double WIDTH = 264;
  private static final double HEIGHT = 348;
  private static final double INSET = 8;

  private final ChoiceList list = new ChoiceList(this::take, this::equip);
  private final Label detail = Looks.styled(new Label(), "picker-detail");
  private final Runnable closed;
  private boolean keyPressed;

  /**
   * {@code closed} is run when the user takes a choice or backs out, before that choice's action.
   */
  Picker(Runnable closed) {
    this.closed = closed;
    setId("quick-add");
    getStyleClass().add("picker");
    setManaged(false);
    setVisible(false);
    list.search().setId("quick-add-search");
    detail.textProperty().bind(list.current().map(choice -> choice.map(Choice::detail).orElse("")));
    VBox.setVgrow(list, Priority.ALWAYS);
    getChildren().addAll(list, detail);
    focusWithinProperty().subscribe((_, within) -> setVisible(within));
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        event -> {
          keyPressed = true;
          if (event.getCode() == KeyCode.ESCAPE || event.getCode() == KeyCode.TAB) {
            close();
            event.consume();
          }
        });
    // The letter that opened the picker is typed after the focus has moved here.
    addEventFilter(
        KeyEvent.KEY_TYPED,
        event -> {
          if (!keyPressed) {
            event.consume();
          }
        });
  }

  /** Opens as near to a point of the diagram as keeps it in sight. */
  void open(String prompt, List<Choice> choices, Viewport view, Point at) {
    Point2D pixel = view.toScreen(new Point2D(at.x(), at.y()));
    double height = Math.min(HEIGHT, view.height() - 2 * INSET);
    resizeRelocate(
        within(pixel.getX(), view.width() - WIDTH),
        within(pixel.getY(), view.height() - height),
        WIDTH,
        height);
    keyPressed = false;
    list.offer(prompt, choices);
    setVisible(true);
    list.search().requestFocus();
  }

  private static double within(double wish, double room) {
    return Math.rint(Math.max(INSET, Math.min(wish, room - INSET)));
  }

  private void close() {
    closed.run();
    setVisible(false);
  }

  private void take(Choice choice) {
    close();
    choice.action().run();
  }

  private void equip(ListCell<?> cell, Supplier<Optional<Choice>> held) {
    cell.setOnMouseClicked(_ -> held.get().ifPresent(this::take));
  }
}
