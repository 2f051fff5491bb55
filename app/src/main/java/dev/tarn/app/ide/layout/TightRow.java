package dev.tarn.app.ide.layout;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;

/** A row that takes the room that is left, and leaves out its first items if they do not fit. */
public class TightRow extends HBox {
  public TightRow() {
    setMinWidth(0);
    setPrefWidth(0);
    Parts.growing(this);
  }

  /** Takes the least important first. */
  public final void setItems(List<? extends Node> items) {
    // Each in a holder, since an item may be hidden for reasons of its own.
    getChildren().setAll(items.stream().map(StackPane::new).toList());
  }

  @Override
  protected final void layoutChildren() {
    double room = getWidth() - snappedLeftInset() - snappedRightInset() + getSpacing();
    for (Node holder : getChildren().reversed()) {
      room -= snapSizeX(holder.minWidth(-1)) + getSpacing();
      holder.setVisible(room >= 0);
      holder.setManaged(room >= 0);
    }
    super.layoutChildren();
  }
}
