package dev.tarn.visualizer.paint;

import dev.tarn.visualizer.scene.Align;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Form;
import dev.tarn.visualizer.scene.Look;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import java.util.ArrayList;
import java.util.List;

/** Paints shapes on a surface. */
public record Painter(Palette palette, Surface surface) {
  /** Half the height of a capital letter, at size 1. */
  private static final double HALF_CAPITAL = 0.364;

  private static final double LABEL_PADDING = 3;
  private static final Surface.Pen NO_PEN = new Surface.Pen(0, 0, false);

  /** Paints those of the shapes that reach into an area. */
  public void paint(List<Shape> shapes, Rect visible) {
    Rect reach = visible.grown(8);
    for (Shape shape : shapes) {
      if (reach.touches(shape.bounds())) {
        paint(shape);
      }
    }
  }

  /** A frame's note as a banner, at the bottom of a picture of that size. */
  public static List<Shape> banner(String note, double width, double height) {
    List<String> lines = Font.SMALL.wrap(note, width - 56, 3);
    if (lines.isEmpty()) {
      return List.of();
    }
    double wide = lines.stream().mapToDouble(Font.SMALL::width).max().orElseThrow() + 24;
    double high = lines.size() * 15 + 10;
    Rect box = new Rect((width - wide) / 2, height - high - 8, wide, high);
    List<Shape> shapes = new ArrayList<>(List.of(Shape.box("note", box).tone(Tone.STAGED)));
    for (int i = 0; i < lines.size(); i++) {
      double y = box.y() + 12.5 + 15 * i;
      shapes.add(Shape.text("note:" + i, width / 2, y, lines.get(i), Font.SMALL, Align.CENTRE));
    }
    return shapes;
  }

  private void paint(Shape shape) {
    Look look = shape.look();
    switch (shape.form()) {
      case Form.Box box -> box(box, look);
      case Form.Text text -> text(text, palette.ink(look));
      case Form.Path path when path.kind() == Form.Path.Kind.AREA ->
          surface.path(path, palette.body(look), pen(palette.border(look), look));
      case Form.Path path -> line(path, pen(palette.ink(look), look));
    }
  }

  private void box(Form.Box box, Look look) {
    Surface.Pen border = pen(palette.border(look), look);
    // The border lies inside, so that one on whole pixels is sharp.
    Rect bounds = border.isVisible() ? box.bounds().grown(-border.width() / 2) : box.bounds();
    double radius = Math.min(box.radius(), Math.min(bounds.width(), bounds.height()) / 2);
    int body = palette.body(look);
    if (border.isVisible() || Palette.isVisible(body)) {
      surface.box(bounds, radius, body, border);
    }
    if (!box.label().isEmpty() && box.bounds().height() >= box.font().size()) {
      String label = box.font().elide(box.label(), box.bounds().width() - 2 * LABEL_PADDING);
      text(new Form.Text(bounds.centre(), label, box.font(), Align.CENTRE), palette.label(look));
    }
  }

  private void text(Form.Text text, int colour) {
    if (!text.text().isBlank() && Palette.isVisible(colour)) {
      surface.text(text, text.at().y() + text.font().size() * HALF_CAPITAL, colour);
    }
  }

  private void line(Form.Path path, Surface.Pen pen) {
    surface.path(path, 0, pen);
    Point tip = path.points().getLast();
    if (path.arrow()) {
      path.points().reversed().stream()
          .filter(point -> point.distance(tip) > 0.5)
          .findFirst()
          .ifPresent(behind -> arrowhead(behind, tip, pen));
    }
  }

  private void arrowhead(Point behind, Point tip, Surface.Pen pen) {
    double size = 2 + pen.width();
    double x = (tip.x() - behind.x()) / behind.distance(tip) * size;
    double y = (tip.y() - behind.y()) / behind.distance(tip) * size;
    Point base = tip.moved(-1.6 * x, -1.6 * y);
    List<Point> corners =
        List.of(tip.moved(0.4 * x, 0.4 * y), base.moved(-y, x), base.moved(y, -x));
    surface.path(new Form.Path(corners, Form.Path.Kind.AREA, false), pen.colour(), NO_PEN);
  }

  private static Surface.Pen pen(int colour, Look look) {
    return new Surface.Pen(colour, look.stroke(), look.dashed());
  }
}
