package dev.tarn.visualizer.paint;

import dev.tarn.visualizer.scene.Form;
import dev.tarn.visualizer.scene.Rect;

/** Something to paint on. Colours are a {@link Palette}'s, and may be wholly transparent. */
public interface Surface {
  /** The lengths of a dash and of the gap after it. */
  double DASH = 4;

  /** How lines and borders are drawn. */
  record Pen(int colour, double width, boolean dashed) {
    public boolean isVisible() {
      return width > 0 && Palette.isVisible(colour);
    }
  }

  /** A rectangle whose corners' radius is at most half its shorter side. */
  void box(Rect bounds, double radius, int body, Pen border);

  /** A path, without its arrowhead. Only an area has a visible body. */
  void path(Form.Path path, int body, Pen line);

  /** Text, whose letters stand on {@code baseline}. */
  void text(Form.Text text, double baseline, int colour);
}
