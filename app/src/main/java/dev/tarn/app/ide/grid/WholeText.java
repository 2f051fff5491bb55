package dev.tarn.app.ide.grid;

import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import org.jspecify.annotations.Nullable;

/** Shows on hover what a label has no room for. */
final class WholeText {
  private static final double WIDEST = 560;

  private WholeText() {}

  /** Call it as the mouse enters, so that only the labels that are pointed at get a tooltip. */
  static void offer(Label label, @Nullable String whole) {
    if (whole == null || (!label.isTextTruncated() && whole.equals(label.getText()))) {
      label.setTooltip(null);
      return;
    }
    Tooltip tooltip = new Tooltip(CellText.hover(whole));
    tooltip.setWrapText(true);
    tooltip.setMaxWidth(WIDEST);
    tooltip.setShowDelay(javafx.util.Duration.millis(350));
    tooltip.setShowDuration(javafx.util.Duration.INDEFINITE);
    label.setTooltip(tooltip);
  }
}
