package dev.tarn.app.ide.grid;

import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.RowRequest;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** A column's name over its type. A click sorts, and its right edge can be dragged. */
final class ColumnHeader extends Region {
  private static final double GRIP = 8;

  private final Label name = new Label();
  private final Label type = new Label();
  private final VBox lines = new VBox(name, type);
  private final Region grip = new Region();
  private final Node up = Icons.of("arrow-up");
  private final Node down = Icons.of("arrow-down");
  private int index;

  ColumnHeader(ColumnWidths widths, Consumer<String> sort, Runnable resized) {
    getStyleClass().add("grid-header");
    name.getStyleClass().addAll("name", "strong");
    type.getStyleClass().add("type");
    grip.getStyleClass().add("grip");
    lines.getStyleClass().add("lines");
    getChildren().addAll(lines, grip);
    name.setOnMouseEntered(_ -> WholeText.offer(name, name.getText()));
    type.setOnMouseEntered(_ -> WholeText.offer(type, type.getText()));
    lines.setOnMouseClicked(
        click -> {
          if (click.getButton() == MouseButton.PRIMARY) {
            sort.accept(name.getText());
          }
        });
    grip.setOnMouseDragged(
        drag -> {
          widths.resize(index, sceneToLocal(drag.getSceneX(), 0).getX() + GRIP / 2);
          resized.run();
        });
    grip.setOnMouseClicked(
        click -> {
          if (click.getClickCount() == 2) {
            widths.resizeToContent(index);
            resized.run();
          }
        });
  }

  void show(int index, Column column, Optional<RowRequest.Sort> sort) {
    this.index = index;
    name.setText(column.name());
    type.setText(column.type().label());
    name.setGraphic(
        sort.filter(order -> order.column().equals(column.name()))
            .map(order -> order.descending() ? down : up)
            .orElse(null));
    pseudoClassStateChanged(Grid.NUMBER, column.type().isNumber());
    applyCss();
  }

  @Override
  protected void layoutChildren() {
    lines.resizeRelocate(0, 0, getWidth(), getHeight());
    grip.resizeRelocate(getWidth() - GRIP, 0, GRIP, getHeight());
  }
}
