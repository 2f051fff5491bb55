package dev.tarn.visualizer.files;

import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** A line of colours with what they mean, which leaves out what does not fit. */
public final class Legend {
  private final List<Shape> shapes = new ArrayList<>();
  private final double y;
  private final double right;
  private double x;

  public Legend(Point start, double right) {
    this.x = start.x();
    this.y = start.y();
    this.right = right;
  }

  /** {@code dress} gives the swatch its colour. */
  public void add(String id, UnaryOperator<Shape> dress, String words) {
    double width = 14 + Font.SMALL.width(words);
    if (x + width <= right) {
      shapes.add(
          dress.apply(Shape.box("key:" + id, new Rect(Math.round(x), y - 5, 10, 10)).radius(2)));
      shapes.add(Shape.text("key:" + id + ":words", x + 14, y, words, Font.SMALL).tone(Tone.MUTED));
      x += width + 12;
    }
  }

  public List<Shape> shapes() {
    return shapes;
  }
}
