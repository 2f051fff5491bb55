package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.canvas.action.Board;
import dev.tarn.app.ide.canvas.action.Spot;
import dev.tarn.app.ide.canvas.diagram.Hit;
import dev.tarn.app.ide.canvas.diagram.Link;
import dev.tarn.app.ide.canvas.gesture.Feedback;
import dev.tarn.app.ide.canvas.gesture.Gesture;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.animation.AnimationTimer;
import javafx.geometry.Point2D;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.input.MouseButton;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import org.jspecify.annotations.Nullable;

/** Turns the mouse and the touch pad into gestures, panning and zooming. */
final class Pointer {
  private static final double SLOP = 4;

  private final Board board;
  private final Camera camera;
  private final Node surface;
  private final DiagramView view;
  private final Consumer<Spot> offerNode;
  private final AnimationTimer autoScroll =
      new AnimationTimer() {
        @Override
        public void handle(long now) {
          scrollAtTheSides();
        }
      };
  private @Nullable Gesture gesture;
  private Point2D pressed = Point2D.ZERO;
  private Point2D pixel = Point2D.ZERO;
  private boolean dragging;
  private boolean panning;
  private Space space = Space.UP;

  /** Space pans while it is held, and is a command only if it was not used for that. */
  private enum Space {
    UP,
    HELD,
    USED
  }

  Pointer(Board board, Camera camera, Node surface, DiagramView view, Consumer<Spot> offerNode) {
    this.board = board;
    this.camera = camera;
    this.surface = surface;
    this.view = view;
    this.offerNode = offerNode;
    surface.setOnMousePressed(this::press);
    surface.setOnMouseDragged(this::drag);
    surface.setOnMouseReleased(this::release);
    surface.setOnMouseMoved(this::hover);
    surface.setOnMouseExited(_ -> view.hover(Optional.empty()));
    surface.setOnScroll(this::scroll);
    surface.setOnZoom(
        event -> zoom(event.getZoomFactor(), new Point2D(event.getX(), event.getY())));
    board.diagramProperty().subscribe((_, _) -> cancel());
  }

  /** Where on the diagram the pointer is, if it is over the canvas. */
  Optional<Point2D> place() {
    return surface.isHover() ? Optional.of(point()) : Optional.empty();
  }

  /** Drops the gesture in hand without any change. Returns whether there was one. */
  boolean cancel() {
    if (gesture == null) {
      return false;
    }
    gesture = null;
    endFeedback();
    return true;
  }

  void holdSpace() {
    if (space == Space.UP) {
      space = Space.HELD;
      surface.setCursor(Cursor.OPEN_HAND);
    }
  }

  /** Returns whether the key was only tapped. */
  boolean releaseSpace() {
    boolean tapped = space == Space.HELD;
    space = Space.UP;
    surface.setCursor(Cursor.DEFAULT);
    return tapped;
  }

  private void press(MouseEvent event) {
    cancel();
    pressed = new Point2D(event.getX(), event.getY());
    pixel = pressed;
    panning = event.getButton() == MouseButton.MIDDLE || space != Space.UP;
    if (panning) {
      space = space == Space.UP ? Space.UP : Space.USED;
      surface.setCursor(Cursor.CLOSED_HAND);
    } else if (event.getButton() == MouseButton.PRIMARY && !event.isPopupTrigger()) {
      gesture = Gesture.press(board, point(), event.isShiftDown() || event.isShortcutDown());
    }
  }

  private void drag(MouseEvent event) {
    Point2D before = pixel;
    pixel = new Point2D(event.getX(), event.getY());
    if (panning) {
      camera.jump(viewport -> viewport.panned(pixel.subtract(before)));
    } else if (gesture != null && (dragging || pixel.distance(pressed) > SLOP)) {
      dragging = true;
      autoScroll.start();
      view.show(gesture.drag(point()));
    }
  }

  private void release(MouseEvent event) {
    Gesture ended = gesture;
    gesture = null;
    panning = false;
    if (ended != null && dragging) {
      ended.drop(point()).ifPresent(offerNode);
      endFeedback();
    } else if (ended != null) {
      ended.click();
    }
    hover(event);
  }

  private void endFeedback() {
    dragging = false;
    autoScroll.stop();
    view.show(new Feedback.None());
  }

  private void hover(MouseEvent event) {
    pixel = new Point2D(event.getX(), event.getY());
    Hit hit = board.diagram().hit(point());
    view.hover(hit instanceof Hit.OnLink(Link link) ? Optional.of(link) : Optional.empty());
    surface.setCursor(
        space != Space.UP
            ? Cursor.OPEN_HAND
            : switch (hit) {
              case Hit.OnInput _, Hit.OnOutput _ -> Cursor.CROSSHAIR;
              case Hit.OnLink _ -> Cursor.HAND;
              case Hit.OnBody _, Hit.Nothing _ -> Cursor.DEFAULT;
            });
  }

  private void scroll(ScrollEvent event) {
    if (event.isShortcutDown() || event.isControlDown()) {
      zoom(Math.exp(event.getDeltaY() / 300), new Point2D(event.getX(), event.getY()));
    } else {
      boolean sideways = event.isShiftDown() && event.getDeltaX() == 0;
      pan(
          sideways
              ? new Point2D(event.getDeltaY(), 0)
              : new Point2D(event.getDeltaX(), event.getDeltaY()));
    }
    event.consume();
  }

  private void zoom(double factor, Point2D about) {
    camera.jump(viewport -> viewport.zoomed(viewport.zoom() * factor, about));
  }

  private void scrollAtTheSides() {
    Point2D step = camera.get().autoScroll(pixel);
    if (step.magnitude() > 0) {
      pan(step);
    }
  }

  private void pan(Point2D pixels) {
    camera.jump(viewport -> viewport.panned(pixels));
    if (gesture != null && dragging) {
      view.show(gesture.drag(point()));
    }
  }

  private Point2D point() {
    return camera.get().toDiagram(pixel);
  }
}
