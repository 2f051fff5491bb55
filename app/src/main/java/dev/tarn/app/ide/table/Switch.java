package dev.tarn.app.ide.table;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.table.TableParts.Part;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A row of tabs over one of several views. Only that view is in the window. */
final class Switch extends VBox {
  private final List<Part> parts;
  private final ObjectProperty<Part> front;
  private final Map<Part, Node> made = new HashMap<>();

  /** {@code more} follows the tabs in their row. */
  Switch(List<Part> parts, Node... more) {
    this.parts = parts;
    front = new SimpleObjectProperty<>(parts.getFirst());
    setMinSize(0, 0);
    HBox strip = Parts.tabs(parts, Part::title, front);
    for (int i = 0; i < parts.size(); i++) {
      Parts.shownWhen(parts.get(i).isOffered(), strip.getChildren().get(i));
    }
    strip.getChildren().addAll(more);
    strip.setMinHeight(USE_PREF_SIZE);
    StackPane body = Parts.growing(new StackPane());
    body.setMinSize(0, 0);

    front.subscribe(part -> body.getChildren().setAll(view(part)));
    getChildren().addAll(strip, body);
  }

  List<String> titles() {
    return parts.stream().map(Part::title).toList();
  }

  /** Says whether it has a part of that title. */
  boolean show(String title) {
    Optional<Part> found = parts.stream().filter(part -> part.title().equals(title)).findFirst();
    found.ifPresent(front::set);
    return found.isPresent();
  }

  Node front() {
    return view(front.get());
  }

  private Node view(Part part) {
    return made.computeIfAbsent(part, _ -> part.view().get());
  }

  void next() {
    front.set(parts.get((parts.indexOf(front.get()) + 1) % parts.size()));
  }
}
