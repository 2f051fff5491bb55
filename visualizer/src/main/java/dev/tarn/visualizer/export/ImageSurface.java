package dev.tarn.visualizer.export;

import dev.tarn.visualizer.paint.Palette;
import dev.tarn.visualizer.paint.Surface;
import dev.tarn.visualizer.scene.Form;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Typeface;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.RoundRectangle2D;
import java.awt.image.BufferedImage;
import java.util.Map;

/** Paints pixels with Java 2D. */
final class ImageSurface implements Surface, AutoCloseable {
  private final BufferedImage image;
  private final Graphics2D graphics;

  ImageSurface(int width, int height, double scale, int background) {
    image =
        new BufferedImage(
            (int) Math.round(width * scale),
            (int) Math.round(height * scale),
            BufferedImage.TYPE_INT_RGB);
    graphics = image.createGraphics();
    graphics.setBackground(new Color(background));
    graphics.clearRect(0, 0, image.getWidth(), image.getHeight());
    graphics.scale(scale, scale);
    graphics.setRenderingHints(
        Map.of(
            RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON,
            RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON,
            RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON,
            RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE));
  }

  BufferedImage image() {
    return image;
  }

  @Override
  public void box(Rect bounds, double radius, int body, Pen border) {
    paint(
        new RoundRectangle2D.Double(
            bounds.x(), bounds.y(), bounds.width(), bounds.height(), 2 * radius, 2 * radius),
        body,
        border);
  }

  @Override
  public void path(Form.Path path, int body, Pen line) {
    paint(path.outline(), body, line);
  }

  /** Java 2D takes no missing character from another font, so each run of one font is drawn. */
  @Override
  public void text(Form.Text text, double baseline, int colour) {
    graphics.setColor(new Color(colour, true));
    Typeface face = text.font().face();
    String words = text.text();
    double x = text.bounds().x();
    for (int start = 0; start < words.length(); ) {
      Font font = face.fontFor(words.codePointAt(start));
      int end = start;
      while (end < words.length() && face.fontFor(words.codePointAt(end)).equals(font)) {
        end = words.offsetByCodePoints(end, 1);
      }
      String run = words.substring(start, end);
      graphics.setFont(font.deriveFont((float) text.font().size()));
      graphics.drawString(run, (float) x, (float) baseline);
      x += text.font().width(run);
      start = end;
    }
  }

  @Override
  public void close() {
    graphics.dispose();
  }

  private void paint(Shape shape, int body, Pen pen) {
    if (Palette.isVisible(body)) {
      graphics.setColor(new Color(body, true));
      graphics.fill(shape);
    }
    if (pen.isVisible()) {
      graphics.setColor(new Color(pen.colour(), true));
      graphics.setStroke(
          new BasicStroke(
              (float) pen.width(),
              BasicStroke.CAP_BUTT,
              BasicStroke.JOIN_ROUND,
              1,
              pen.dashed() ? new float[] {(float) DASH} : null,
              0));
      graphics.draw(shape);
    }
  }
}
