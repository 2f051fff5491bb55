package dev.tarn.app.ide.prompt;

import dev.tarn.app.ide.layout.Parts;
import java.util.List;
import java.util.stream.Stream;
import javafx.event.Event;
import javafx.scene.Node;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** A layer over the window that holds one card, and keeps the keyboard until it is taken away. */
public final class Overlay extends StackPane {
  private @Nullable Node focusBefore;
  private Runnable escape = () -> {};

  public Overlay() {
    getStyleClass().add("overlay");
    setVisible(false);
    addEventFilter(KeyEvent.KEY_PRESSED, this::steer);
    // What the card leaves unhandled would otherwise reach the menus' shortcuts.
    addEventHandler(KeyEvent.ANY, Event::consume);
  }

  /** Whether a node is in an overlay, from which the focus must not be taken. */
  public static boolean holds(@Nullable Node node) {
    return node != null && (node instanceof Overlay || holds(node.getParent()));
  }

  /** Shows a card with the focus on a control in it; {@code escape} is what that key does. */
  public void show(Region card, Node focus, Runnable escape) {
    if (!isVisible()) {
      focusBefore = getScene().getFocusOwner();
    }
    this.escape = escape;
    card.setMaxHeight(USE_PREF_SIZE);
    getChildren().setAll(Parts.styled(card, "overlay-card"));
    setVisible(true);
    // A field that gets its skin after the focus selects all its text.
    applyCss();
    focus.requestFocus();
  }

  public void hide() {
    getChildren().clear();
    setVisible(false);
    if (focusBefore != null) {
      focusBefore.requestFocus();
      focusBefore = null;
    }
  }

  private void steer(KeyEvent event) {
    if (event.getCode() == KeyCode.ESCAPE) {
      event.consume();
      escape.run();
    } else if (event.getCode() == KeyCode.TAB) {
      event.consume();
      List<Node> stops = stops(this).toList();
      int next = stops.indexOf(getScene().getFocusOwner()) + (event.isShiftDown() ? -1 : 1);
      if (!stops.isEmpty()) {
        stops.get(Math.floorMod(next, stops.size())).requestFocus();
      }
    }
  }

  private static Stream<Node> stops(Node node) {
    if (!node.isVisible()) {
      return Stream.empty();
    }
    return node instanceof Pane pane
        ? pane.getChildren().stream().flatMap(Overlay::stops)
        : Stream.of(node).filter(stop -> stop.isFocusTraversable() && !stop.isDisabled());
  }
}
