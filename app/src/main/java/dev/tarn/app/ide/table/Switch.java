package dev.tarn.app.ide.table;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.table.TableParts.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A row of tabs over one of several views. Only that view is in the scene. */
final class Switch extends VBox {
  /** {@code more} follows the tabs in their row. */
  Switch(List<Part> parts, List<Node> more) {
    setMinSize(0, 0);
    if (parts.isEmpty()) {
      return;
    }
    ObjectProperty<Part> front = new SimpleObjectProperty<>(parts.getFirst());
    HBox strip = Parts.tabs(parts, Part::title, front);
    strip.getChildren().addAll(more);
    StackPane body = Parts.growing(new StackPane());
    body.setMinSize(0, 0);
    Map<Part, Node> made = new HashMap<>();
    front.subscribe(
        part -> body.getChildren().setAll(made.computeIfAbsent(part, _ -> part.view().get())));
    getChildren().addAll(strip, body);
  }
}
