package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.canvas.diagram.Route;
import dev.tarn.engine.flow.EdgeKind;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.shape.CubicCurveTo;
import javafx.scene.shape.MoveTo;
import javafx.scene.shape.Path;
import javafx.scene.shape.PathElement;
import org.jspecify.annotations.Nullable;

/** Draws a route. */
final class LinkView extends Path {
  private @Nullable Route route;
  private EdgeKind kind = EdgeKind.BOUNDED;

  LinkView() {
    getStyleClass().add("link");
  }

  void show(Route next) {
    if (next.equals(route)) {
      return;
    }
    route = next;
    List<PathElement> elements = new ArrayList<>();
    elements.add(new MoveTo(next.start().getX(), next.start().getY()));
    for (Route.Curve curve : next.curves()) {
      elements.add(
          new CubicCurveTo(
              curve.first().getX(),
              curve.first().getY(),
              curve.second().getX(),
              curve.second().getY(),
              curve.end().getX(),
              curve.end().getY()));
    }
    getElements().setAll(elements);
  }

  void show(EdgeKind next) {
    if (next != kind) {
      Looks.state(this, Looks.cssName(kind), false);
      Looks.state(this, Looks.cssName(next), true);
      kind = next;
    }
  }
}
