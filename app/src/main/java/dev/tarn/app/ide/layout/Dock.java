package dev.tarn.app.ide.layout;

import dev.tarn.app.ide.preferences.Preferences;
import java.util.List;
import javafx.beans.property.Property;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Point2D;
import javafx.geometry.Side;
import javafx.scene.Cursor;
import javafx.scene.Node;
import javafx.scene.layout.Region;

/** A main view with a panel at one edge, which keeps its size when the window's changes. */
public final class Dock extends Region {
  private static final double GRIP = 7;
  private static final double LEAST_PANEL = 140;
  private static final double LEAST_MAIN_WIDTH = 400;
  private static final double LEAST_MAIN_HEIGHT = 220;

  private final Node main;
  private final Node panel;
  private final Side side;
  private final Property<Integer> size;
  private final Region line = Parts.styled(new Region(), "dock-line");
  private final Region grip = Parts.styled(new Region(), "dock-grip");
  private final ObservableValue<Integer> observedSize;

  public Dock(Node main, Node panel, Side side, Preferences.Panel state) {
    this.main = main;
    this.panel = panel;
    this.side = side;
    this.size = state.size();
    getChildren().addAll(main, panel, line, grip);
    for (Node node : List.of(panel, line, grip)) {
      Parts.shownWhen(state.shown(), node);
    }
    setMinSize(0, 0);
    // The preferences outlive a tab, and must not keep it from being collected.
    observedSize = size.when(sceneProperty().map(_ -> true).orElse(false));
    observedSize.addListener((_, _, _) -> requestLayout());
    grip.setCursor(side.isVertical() ? Cursor.H_RESIZE : Cursor.V_RESIZE);
    grip.setOnMouseDragged(
        event -> {
          Point2D at = sceneToLocal(event.getSceneX(), event.getSceneY());
          double along = side.isVertical() ? at.getX() : at.getY();
          size.setValue((int) fit(isLeading() ? along : length() - along));
        });
  }

  @Override
  protected void layoutChildren() {
    if (!panel.isVisible()) {
      place(main, 0, length());
      return;
    }
    double taken = fit(observedSize.getValue());
    double rest = length() - taken - 1;
    double border = isLeading() ? taken : rest;
    place(panel, isLeading() ? 0 : border + 1, taken);
    place(main, isLeading() ? border + 1 : 0, rest);
    place(line, border, 1);
    place(grip, border - (GRIP - 1) / 2, GRIP);
  }

  private double fit(double wish) {
    double room = length() - (side.isVertical() ? LEAST_MAIN_WIDTH : LEAST_MAIN_HEIGHT);
    return Math.floor(Math.max(LEAST_PANEL, Math.min(wish, room)));
  }

  private boolean isLeading() {
    return side == Side.LEFT || side == Side.TOP;
  }

  private double length() {
    return side.isVertical() ? getWidth() : getHeight();
  }

  private void place(Node node, double from, double extent) {
    if (side.isVertical()) {
      node.resizeRelocate(from, 0, extent, getHeight());
    } else {
      node.resizeRelocate(0, from, getWidth(), extent);
    }
  }
}
