package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.canvas.diagram.Grid;
import dev.tarn.app.ide.canvas.diagram.Viewport;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.shape.LineTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;

/**
 * The dots behind the cards. They are one shape that is shifted by less than a step when the canvas
 * pans: the software renderer fills that far faster than an image pattern.
 */
final class DotGrid extends Path {
  private static final double LEAST_STEP = 18;
  private static final double DOT = 1.5;

  private Viewport drawn = new Viewport(0, 0, 1, 0, 0);

  DotGrid() {
    getStyleClass().add("dots");
    setManaged(false);
    setMouseTransparent(true);
  }

  void show(Viewport view) {
    double step = 3 * Grid.STEP * view.zoom();
    while (step < LEAST_STEP) {
      step *= 2;
    }
    Viewport unpanned = new Viewport(0, 0, view.zoom(), view.width(), view.height());
    if (!unpanned.equals(drawn)) {
      drawn = unpanned;
      getElements().setAll(dots(step, view));
    }
    setTranslateX(Math.rint(Math.rint(view.x()) % step));
    setTranslateY(Math.rint(Math.rint(view.y()) % step));
  }

  private static List<PathElement> dots(double step, Viewport view) {
    List<PathElement> dots = new ArrayList<>();
    for (int row = -1; row <= view.height() / step + 1; row++) {
      for (int column = -1; column <= view.width() / step + 1; column++) {
        double x = Math.rint(column * step);
        double y = Math.rint(row * step);
        dots.add(new MoveTo(x, y));
        dots.add(new LineTo(x + DOT, y));
        dots.add(new LineTo(x + DOT, y + DOT));
        dots.add(new LineTo(x, y + DOT));
      }
    }
    return dots;
  }
}
