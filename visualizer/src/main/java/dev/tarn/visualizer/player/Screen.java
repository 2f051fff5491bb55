package dev.tarn.visualizer.player;

import dev.tarn.visualizer.paint.Painter;
import dev.tarn.visualizer.paint.Palette;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Form;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.List;
import java.util.Optional;
import javafx.scene.canvas.Canvas;
import javafx.scene.transform.Scale;

/** A view's canvas, with as many pixels as an enlarged interface gives it. */
final class Screen extends Canvas {
  private final CanvasSurface surface = new CanvasSurface(getGraphicsContext2D());
  private final Scale shrink = new Scale();
  private double density = 1;

  Screen() {
    setManaged(false);
    getTransforms().add(shrink);
  }

  void fit(double width, double height, double pixelsPerUnit) {
    density = pixelsPerUnit;
    shrink.setX(1 / density);
    shrink.setY(1 / density);
    setWidth(Math.ceil(width * density));
    setHeight(Math.ceil(height * density));
  }

  /**
   * @param hovered the shape under the pointer, if it can be clicked
   * @param focused the shape that the keyboard is on
   */
  void paint(
      Palette palette,
      Camera camera,
      List<Shape> shapes,
      String note,
      Optional<Shape> hovered,
      Optional<Shape> focused) {
    Painter painter = new Painter(palette, surface);
    Rect visible = camera.visible();
    surface.clear(palette.colour(Tone.BACKGROUND));
    surface.look(visible.x(), visible.y(), camera.zoom() * density);
    painter.paint(shapes, visible);
    hovered.ifPresent(shape -> painter.paint(List.of(glow(shape)), visible));
    focused.ifPresent(shape -> painter.paint(List.of(ring(shape)), visible));
    surface.look(0, 0, density);
    Rect window = camera.window();
    painter.paint(Painter.banner(note, window.width(), window.height()), window);
  }

  private static Shape glow(Shape shape) {
    return shape.form() instanceof Form.Path
        ? shape.stroke(shape.look().stroke() + 1.5)
        : around(shape, 0).fill(Fill.WASH).tone(Tone.MUTED).opacity(0.7);
  }

  private static Shape ring(Shape shape) {
    return around(shape, 2).fill(Fill.OUTLINE).tone(Tone.SELECTED).stroke(2);
  }

  private static Shape around(Shape shape, double margin) {
    double radius = shape.form() instanceof Form.Box box ? box.radius() : 3;
    return Shape.box(shape.id(), shape.bounds().grown(margin)).radius(radius + margin);
  }
}
