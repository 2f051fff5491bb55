package dev.tarn.visualizer.player;

import dev.tarn.visualizer.paint.Palette;
import dev.tarn.visualizer.paint.Surface;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Form;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import java.util.HashMap;
import java.util.Map;
import javafx.scene.canvas.GraphicsContext;
import javafx.scene.paint.Color;
import javafx.scene.shape.StrokeLineCap;
import javafx.scene.shape.StrokeLineJoin;
import javafx.scene.text.TextAlignment;

/** Paints on a JavaFX canvas. */
final class CanvasSurface implements Surface {
  private final GraphicsContext canvas;
  private final Map<Font, javafx.scene.text.Font> fonts = new HashMap<>();

  CanvasSurface(GraphicsContext canvas) {
    this.canvas = canvas;
  }

  /** Covers the whole canvas, which lets JavaFX drop whatever it has not drawn yet. */
  void clear(int colour) {
    canvas.setTransform(1, 0, 0, 1, 0, 0);
    fills(colour);
    canvas.fillRect(0, 0, canvas.getCanvas().getWidth(), canvas.getCanvas().getHeight());
    canvas.setLineCap(StrokeLineCap.BUTT);
    canvas.setLineJoin(StrokeLineJoin.ROUND);
  }

  /** Puts a point of the scene at the canvas's corner, on a whole pixel so that lines are sharp. */
  void look(double x, double y, double scale) {
    canvas.setTransform(scale, 0, 0, scale, -Math.rint(x * scale), -Math.rint(y * scale));
  }

  @Override
  public void box(Rect box, double radius, int body, Pen border) {
    double arc = 2 * radius;
    if (fills(body)) {
      if (radius == 0) {
        canvas.fillRect(box.x(), box.y(), box.width(), box.height());
      } else {
        canvas.fillRoundRect(box.x(), box.y(), box.width(), box.height(), arc, arc);
      }
    }
    if (strokes(border)) {
      canvas.strokeRoundRect(box.x(), box.y(), box.width(), box.height(), arc, arc);
    }
  }

  @Override
  public void path(Form.Path path, int body, Pen line) {
    canvas.beginPath();
    path.trace(
        new Form.Tracer() {
          @Override
          public void moveTo(Point start) {
            canvas.moveTo(start.x(), start.y());
          }

          @Override
          public void lineTo(Point end) {
            canvas.lineTo(end.x(), end.y());
          }

          @Override
          public void curveTo(Point first, Point second, Point end) {
            canvas.bezierCurveTo(first.x(), first.y(), second.x(), second.y(), end.x(), end.y());
          }
        });
    if (fills(body)) {
      canvas.fill();
    }
    if (strokes(line)) {
      canvas.stroke();
    }
  }

  @Override
  public void text(Form.Text text, double baseline, int colour) {
    fills(colour);
    canvas.setFont(
        fonts.computeIfAbsent(
            text.font(), font -> javafx.scene.text.Font.font(font.face().family(), font.size())));
    canvas.setTextAlign(
        switch (text.align()) {
          case LEFT -> TextAlignment.LEFT;
          case CENTRE -> TextAlignment.CENTER;
          case RIGHT -> TextAlignment.RIGHT;
        });
    canvas.fillText(text.text(), text.at().x(), baseline);
  }

  private boolean fills(int colour) {
    if (Palette.isVisible(colour)) {
      canvas.setFill(color(colour));
    }
    return Palette.isVisible(colour);
  }

  private boolean strokes(Pen pen) {
    if (pen.isVisible()) {
      canvas.setStroke(color(pen.colour()));
      canvas.setLineWidth(pen.width());
      canvas.setLineDashes(pen.dashed() ? new double[] {DASH, DASH} : new double[0]);
    }
    return pen.isVisible();
  }

  private static Color color(int colour) {
    return Color.rgb(colour >> 16 & 255, colour >> 8 & 255, colour & 255, Palette.opacity(colour));
  }
}
