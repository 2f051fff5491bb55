package dev.tarn.visualizer.player;

import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Target;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.input.ZoomEvent;
import javafx.util.Duration;
import org.jspecify.annotations.Nullable;

/** What the pointer and the keyboard do on a view. */
final class Pointing {
  private static final double ZOOM_STEP = 1.25;

  private final SceneView view;
  private final Tooltip tooltip = new Tooltip();
  private final PauseTransition dwell = new PauseTransition(Duration.millis(400));
  private final ContextMenu menu = new ContextMenu();
  private final ObjectProperty<Optional<Target>> hovered =
      new SimpleObjectProperty<>(Optional.empty());
  private Consumer<Click> clicked = _ -> {};
  private Function<Target, List<MenuItem>> items = _ -> List.of();
  private Optional<Shape> underPointer = Optional.empty();
  private Optional<Shape> underKeyboard = Optional.empty();
  private @Nullable Point pointer;
  private boolean typing;

  Pointing(SceneView view) {
    this.view = view;
    tooltip.setWrapText(true);
    tooltip.setMaxWidth(560);
    dwell.setOnFinished(_ -> showTooltip());
    view.addEventHandler(MouseEvent.MOUSE_MOVED, event -> point(at(event)));
    view.addEventHandler(MouseEvent.MOUSE_EXITED, _ -> point(null));
    view.addEventHandler(MouseEvent.MOUSE_PRESSED, this::pressed);
    view.addEventHandler(MouseEvent.MOUSE_DRAGGED, this::dragged);
    view.addEventHandler(MouseEvent.MOUSE_CLICKED, this::released);
    view.addEventHandler(ScrollEvent.SCROLL, this::scrolled);
    view.addEventHandler(
        ZoomEvent.ZOOM, event -> view.zoomBy(event.getZoomFactor(), event.getX(), event.getY()));
    view.addEventHandler(ContextMenuEvent.CONTEXT_MENU_REQUESTED, this::openMenu);
    view.addEventHandler(KeyEvent.KEY_PRESSED, this::typed);
    view.focusedProperty().addListener((_, _, _) -> view.repaint());
    view.sceneProperty().addListener((_, _, _) -> point(null));
  }

  void onClick(Consumer<Click> handler) {
    clicked = handler;
  }

  void onMenu(Function<Target, List<MenuItem>> menuItems) {
    items = menuItems;
  }

  ObservableValue<Optional<Target>> hovered() {
    return hovered;
  }

  Optional<Shape> underPointer() {
    return underPointer.filter(shape -> shape.touch().target() != null);
  }

  Optional<Shape> underKeyboard() {
    return underKeyboard.filter(_ -> typing && view.isFocused());
  }

  /** Finds its shapes again in a new frame. */
  void refresh() {
    underKeyboard = underKeyboard.flatMap(shape -> view.frame().getValue().shape(shape.id()));
    point(pointer);
  }

  private static Point at(MouseEvent event) {
    return new Point(event.getX(), event.getY());
  }

  private Optional<Shape> shapeAt(double x, double y) {
    return view.frame().getValue().touchedAt(view.camera().toScene(x, y));
  }

  private void point(@Nullable Point place) {
    pointer = place;
    Optional<Shape> shape = place == null ? Optional.empty() : shapeAt(place.x(), place.y());
    if (!shape.equals(underPointer)) {
      underPointer = shape;
      hideTooltip();
      shape.ifPresent(_ -> dwell.playFromStart());
      Optional<Target> target = shape.map(it -> it.touch().target());
      view.setCursor(target.isPresent() ? Cursor.HAND : null);
      if (!target.equals(hovered.get())) {
        hovered.set(target);
      }
      view.repaint();
    }
  }

  private void showTooltip() {
    String text = underPointer.map(shape -> shape.touch().tooltip()).orElse("");
    Point2D place = pointer == null ? null : view.localToScreen(pointer.x(), pointer.y());
    if (place != null && !text.isEmpty() && !menu.isShowing()) {
      tooltip.setText(text);
      tooltip.show(view, place.getX() + 12, place.getY() + 16);
    }
  }

  private void hideTooltip() {
    dwell.stop();
    tooltip.hide();
  }

  private void pressed(MouseEvent event) {
    typing = false;
    menu.hide();
    point(at(event));
    hideTooltip();
    view.requestFocus();
    // Or a control around the view, such as a tab pane, would take the focus back.
    event.consume();
  }

  private void dragged(MouseEvent event) {
    if (pointer != null && !event.isStillSincePress() && !event.isSecondaryButtonDown()) {
      view.pan(pointer.x() - event.getX(), pointer.y() - event.getY());
      point(at(event));
    }
  }

  private void released(MouseEvent event) {
    if (event.getButton() == MouseButton.PRIMARY && event.isStillSincePress()) {
      underKeyboard = shapeAt(event.getX(), event.getY());
      click(
          view.camera().toScene(event.getX(), event.getY()),
          event.isShiftDown() || event.isShortcutDown(),
          event.getClickCount() == 2);
    }
  }

  private void click(Point at, boolean extending, boolean isDouble) {
    underKeyboard
        .map(shape -> shape.touch().target())
        .ifPresent(target -> clicked.accept(new Click(target, at, extending, isDouble)));
  }

  private void scrolled(ScrollEvent event) {
    if (event.isShortcutDown()) {
      view.zoomBy(Math.pow(ZOOM_STEP, event.getDeltaY() / 40), event.getX(), event.getY());
      event.consume();
    } else if (view.pan(-event.getDeltaX(), -event.getDeltaY())) {
      event.consume();
    }
    point(new Point(event.getX(), event.getY()));
  }

  private void openMenu(ContextMenuEvent event) {
    hideTooltip();
    Optional<Shape> shape =
        event.isKeyboardTrigger() ? underKeyboard : shapeAt(event.getX(), event.getY());
    menu.getItems().setAll(shape.map(it -> it.touch().target()).map(items).orElse(List.of()));
    if (!menu.getItems().isEmpty()) {
      Point place =
          event.isKeyboardTrigger()
              ? view.toView(shape.orElseThrow().bounds().centre())
              : new Point(event.getX(), event.getY());
      Point2D onScreen = view.localToScreen(place.x(), place.y());
      menu.show(view, onScreen.getX(), onScreen.getY());
      event.consume();
    }
  }

  private void typed(KeyEvent event) {
    if (event.isShortcutDown() || event.isAltDown()) {
      return;
    }
    switch (event.getCode()) {
      case LEFT -> step(-1, 0);
      case RIGHT -> step(1, 0);
      case UP -> step(0, -1);
      case DOWN -> step(0, 1);
      case PAGE_UP -> view.pan(0, -0.9 * view.getHeight());
      case PAGE_DOWN -> view.pan(0, 0.9 * view.getHeight());
      case EQUALS, PLUS, ADD -> view.zoomBy(ZOOM_STEP);
      case MINUS, SUBTRACT -> view.zoomBy(1 / ZOOM_STEP);
      case DIGIT0, NUMPAD0 -> view.resetZoom();
      case ENTER ->
          underKeyboard.ifPresent(it -> click(it.bounds().centre(), event.isShiftDown(), false));
      default -> {
        return;
      }
    }
    event.consume();
  }

  /** Goes to the nearest clickable shape in a direction, preferring those straight ahead. */
  private void step(int right, int down) {
    Point from = underKeyboard.map(it -> it.bounds().centre()).orElse(view.camera().corner());
    Stream<Shape> candidates =
        view.frame().getValue().shapes().stream().filter(it -> it.touch().target() != null);
    candidates
        .filter(it -> underKeyboard.isEmpty() || along(from, it, right, down) > 1)
        .min(
            Comparator.comparingDouble(
                it ->
                    Math.abs(along(from, it, right, down))
                        + (right == 0 ? 0.3 : 8) * Math.abs(along(from, it, down, right))))
        .ifPresent(
            shape -> {
              underKeyboard = Optional.of(shape);
              view.reveal(shape.bounds());
              view.setAccessibleText((shape.words() + " " + shape.touch().tooltip()).strip());
            });
    typing = true;
    view.repaint();
  }

  private static double along(Point from, Shape shape, int right, int down) {
    Point to = shape.bounds().centre();
    return (to.x() - from.x()) * right + (to.y() - from.y()) * down;
  }
}
