package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.canvas.diagram.Card;
import dev.tarn.app.ide.canvas.diagram.Grid;
import dev.tarn.app.ide.canvas.diagram.Viewport;
import dev.tarn.app.ide.editor.PipelineEditor;
import javafx.geometry.Point2D;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.jspecify.annotations.Nullable;

/** A field over a card's name. Enter or leaving it renames the node, and Escape does not. */
final class RenameField extends TextField {
  private final PipelineEditor editor;
  private final Camera camera;
  private final Runnable closed;
  private @Nullable Card card;

  /** {@code closed} is run when the user ends the renaming with a key. */
  RenameField(PipelineEditor editor, Camera camera, Runnable closed) {
    this.editor = editor;
    this.camera = camera;
    this.closed = closed;
    setId("rename-field");
    getStyleClass().addAll("rename-field", "strong");
    setAccessibleText("Name of the node");
    setManaged(false);
    setVisible(false);
    camera.property().subscribe(this::place);
    textProperty().subscribe(() -> Looks.state(this, "danger", false));
    focusedProperty()
        .subscribe(
            (_, focused) -> {
              if (!focused) {
                rename();
                hide();
              }
            });
    addEventFilter(KeyEvent.KEY_PRESSED, this::press);
  }

  void open(Card renamed) {
    card = renamed;
    setText(renamed.name());
    place();
    setVisible(true);
    requestFocus();
    selectAll();
  }

  private void press(KeyEvent event) {
    if (event.getCode() != KeyCode.ENTER && event.getCode() != KeyCode.ESCAPE) {
      return;
    }
    event.consume();
    if (event.getCode() == KeyCode.ESCAPE || rename()) {
      card = null;
      closed.run();
      hide();
    } else {
      Looks.state(this, "danger", true);
    }
  }

  /** Returns false if the name is refused. */
  private boolean rename() {
    String name = getText().strip();
    return card == null || name.equals(card.name()) || editor.rename(card.name(), name);
  }

  private void hide() {
    card = null;
    setVisible(false);
  }

  private void place() {
    if (card != null) {
      Viewport view = camera.get();
      Point2D left =
          view.toScreen(
              new Point2D(
                  card.at().x() + CardView.NAME.getMinX(),
                  card.at().y() + Grid.centre(CardView.NAME).getY()));
      resizeRelocate(
          Math.rint(left.getX() - 5),
          Math.rint(left.getY() - 12),
          132 * Math.max(1, view.zoom()),
          24);
    }
  }
}
