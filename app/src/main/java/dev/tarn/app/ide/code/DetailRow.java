package dev.tarn.app.ide.code;

import javafx.scene.control.Label;
import javafx.scene.layout.Region;

/** A name in the code font, with a muted detail such as its type at the far end. */
public final class DetailRow extends Region {
  private static final double GAP = 10;

  private final Label name = new Label();
  private final Label detail = new Label();

  public DetailRow(String name, String detail) {
    this.name.setText(name);
    this.detail.setText(detail);
    this.name.getStyleClass().addAll("name", "mono");
    this.detail.getStyleClass().addAll("detail", "text-muted", "text-small");
    getStyleClass().add("detail-row");
    getChildren().addAll(this.name, this.detail);
  }

  @Override
  protected double computeMinWidth(double height) {
    return 0;
  }

  @Override
  protected double computePrefWidth(double height) {
    return 0;
  }

  @Override
  protected double computePrefHeight(double width) {
    return snappedTopInset() + name.prefHeight(-1) + snappedBottomInset();
  }

  /** Where both are too long, the name gets two thirds. */
  @Override
  protected void layoutChildren() {
    double room = Math.max(0, getWidth() - snappedLeftInset() - snappedRightInset() - GAP);
    double right =
        snapSizeX(Math.min(detail.prefWidth(-1), Math.max(room / 3, room - name.prefWidth(-1))));
    name.resizeRelocate(snappedLeftInset(), 0, room - right + 1, getHeight());
    detail.resizeRelocate(getWidth() - snappedRightInset() - right, 0, right, getHeight());
  }
}
