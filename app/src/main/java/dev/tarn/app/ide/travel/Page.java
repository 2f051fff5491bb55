package dev.tarn.app.ide.travel;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** One of the tabs under the slider. Only the one in front follows the slider. */
abstract class Page extends VBox {
  static final String NO_SNAPSHOT = "This table has no snapshot yet. A run or an INSERT adds one.";

  static final String NO_ROWS = "The table has no rows at this snapshot.";

  private final String title;

  Page(String title) {
    this.title = title;
    setMinSize(0, 0);
  }

  final String title() {
    return title;
  }

  /** Takes away at once what it shows of another snapshot, and starts on this one. */
  abstract void show(Moment moment);

  /** Shows a sentence in place of its contents, and cancels its work. */
  abstract void clear(String reason);

  /** What it puts beside the tabs while it is in front. */
  List<Node> tools() {
    return List.of();
  }
}
