package dev.tarn.app.ide.layout;

import dev.tarn.app.ide.theme.Theme;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.image.Image;
import javafx.scene.layout.StackPane;
import javafx.scene.paint.Color;
import javafx.scene.shape.SVGPath;
import javafx.scene.transform.Scale;

/** Tarn's mark: two peaks over still water. */
public final class Logo {
  private static final double DRAWN_SIZE = 24;
  private static final int ICON_SIZE = 128;

  private Logo() {}

  public static Node of(double size) {
    SVGPath path = Parts.styled(new SVGPath(), "logo");
    path.setContent("M1.5 16.5 L8.5 4 L12.8 11.4 L15.8 7.2 L22.5 16.5 Z M6.5 20.5 H17.5");
    path.getTransforms().add(new Scale(size / DRAWN_SIZE, size / DRAWN_SIZE));
    return new Group(path);
  }

  /** The mark on a tile, for the task bar. */
  public static Image icon() {
    StackPane tile = Parts.styled(new StackPane(of(ICON_SIZE * 0.72)), "logo-tile");
    Scene scene = new Scene(tile, ICON_SIZE, ICON_SIZE, Color.TRANSPARENT);
    Theme.apply(scene);
    return scene.snapshot(null);
  }
}
