package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.canvas.diagram.Viewport;
import java.util.function.UnaryOperator;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;

/** The canvas's viewport, which follows a hand at once and glides to where a command sends it. */
final class Camera {
  private final ReadOnlyObjectWrapper<Viewport> viewport =
      new ReadOnlyObjectWrapper<>(new Viewport(0, 0, 1, 0, 0));
  private final Glide glide = new Glide();
  private Viewport goal = viewport.get();

  ReadOnlyObjectProperty<Viewport> property() {
    return viewport.getReadOnlyProperty();
  }

  Viewport get() {
    return viewport.get();
  }

  void jump(UnaryOperator<Viewport> change) {
    glide.stop();
    goal = change.apply(get());
    viewport.set(goal);
  }

  /** Changes where the camera is heading, so that commands in quick succession add up. */
  void glide(UnaryOperator<Viewport> change) {
    Viewport from = get();
    Viewport next = change.apply(goal);
    if (!next.equals(goal)) {
      goal = next;
      glide.start(t -> viewport.set(from.towards(goal, t)));
    }
  }

  void resize(double width, double height) {
    goal = goal.resized(width, height);
    viewport.set(get().resized(width, height));
  }
}
