package dev.tarn.visualizer.export;

import dev.tarn.visualizer.paint.Painter;
import dev.tarn.visualizer.scene.Align;
import dev.tarn.visualizer.scene.Fill;
import dev.tarn.visualizer.scene.Font;
import dev.tarn.visualizer.scene.Frame;
import dev.tarn.visualizer.scene.Playhead;
import dev.tarn.visualizer.scene.Point;
import dev.tarn.visualizer.scene.Rect;
import dev.tarn.visualizer.scene.Scene;
import dev.tarn.visualizer.scene.Shape;
import dev.tarn.visualizer.scene.Tone;
import dev.tarn.visualizer.scene.Viewport;
import java.util.ArrayList;
import java.util.List;

/** All that one exported picture shows: a frame scrolled to its focus, its note and its caption. */
record Page(List<Shape> shapes, String caption) {
  private static final int FOOT = 52;
  private static final Font CAPTION = Font.BODY.sized(14);

  static Page of(Scene scene, Playhead at, int width, int height) {
    Viewport top = Viewport.of(width, height - FOOT);
    Frame frame = scene.frame(at, top);
    Rect visible = top.visible();
    if (frame.focus().isPresent()) {
      visible = visible.reaching(frame.focus().get(), frame.extent(top));
    }
    if (!visible.equals(top.visible())) {
      frame = scene.frame(at, new Viewport(top.width(), top.height(), visible));
    }
    List<Shape> shapes = new ArrayList<>();
    for (Shape shape : frame.shapes()) {
      shapes.add(shape.moved(-visible.x(), -visible.y()));
    }
    shapes.addAll(Painter.banner(frame.note(), width, top.height()));
    shapes.addAll(foot(frame.caption(), new Rect(0, top.height(), width, FOOT)));
    if (scene.steps() > 1) {
      Rect played = new Rect(0, top.height(), width * (at.time() + 1) / scene.steps(), 2);
      shapes.add(Shape.box("page:played", played).radius(0).fill(Fill.SOLID).tone(Tone.SELECTED));
    }
    return new Page(shapes, frame.caption());
  }

  private static List<Shape> foot(String caption, Rect area) {
    List<Shape> shapes = new ArrayList<>();
    shapes.add(Shape.box("page:foot", area).radius(0).fill(Fill.SOLID).tone(Tone.PANEL));
    double edge = area.y() + 0.5;
    shapes.add(
        Shape.line("page:edge", new Point(0, edge), new Point(area.width(), edge))
            .stroke(1)
            .tone(Tone.FAINT));
    List<String> lines = CAPTION.wrap(caption, area.width() - 32, 2);
    for (int i = 0; i < lines.size(); i++) {
      double y = area.centre().y() + 1 + (i - (lines.size() - 1) / 2.0) * CAPTION.lineHeight();
      shapes.add(
          Shape.text(
              "page:caption:" + i, area.width() / 2, y, lines.get(i), CAPTION, Align.CENTRE));
    }
    return shapes;
  }
}
