package dev.tarn.app.ide.panel;

import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.ListCell;

/** Cells for the panel's lists. */
final class ListCells {
  private ListCells() {}

  /** A cell that is as wide as its list, and as tall as its content is at that width. */
  static <T> ListCell<T> showing(Function<T, Node> content) {
    ListCell<T> cell =
        new ListCell<>() {
          @Override
          protected double computePrefHeight(double ignored) {
            double room = getListView().getWidth() - snappedLeftInset() - snappedRightInset() - 12;
            double height = getGraphic() == null ? 16 : getGraphic().prefHeight(room);
            return snappedTopInset() + height + snappedBottomInset();
          }
        };
    cell.setPrefWidth(0);
    cell.setContentDisplay(ContentDisplay.GRAPHIC_ONLY);
    cell.graphicProperty().bind(cell.itemProperty().map(content));
    return cell;
  }
}
