package dev.tarn.app.ide.window;

import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.Region;
import javafx.scene.transform.Scale;

/** Shows its content enlarged, laid out for the room that this leaves. */
final class ZoomPane extends Region {
  private final Node content;
  private final Scale scale = new Scale();

  ZoomPane(Node content, ObservableValue<Integer> percent) {
    this.content = content;
    content.getTransforms().add(scale);
    getChildren().add(content);
    // Menus and tips are windows of their own, which no transform reaches; a style class does.
    percent.subscribe(
        now -> {
          content.getStyleClass().setAll("zoom-" + now);
          scale.setX(now / 100.0);
          scale.setY(now / 100.0);
          requestLayout();
        });
  }

  @Override
  protected void layoutChildren() {
    content.resizeRelocate(
        0, 0, Math.ceil(getWidth() / scale.getX()), Math.ceil(getHeight() / scale.getY()));
  }
}
