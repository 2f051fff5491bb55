package dev.tarn.app.ide.canvas;

import dev.tarn.app.ide.canvas.action.Choice;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.node.NodeTypes;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Dragboard;
import javafx.scene.input.MouseButton;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** The searchable list of node types, to drag onto the canvas or to add with a key. */
public final class NodePalette extends VBox {
  private final ChoiceList list = new ChoiceList(this::take, this::equip);

  /** {@code add} is given a type that is double-clicked, or chosen with Enter. */
  public NodePalette(NodeTypes types, Consumer<NodeType> add) {
    setId("node-palette");
    getStyleClass().add("node-palette");
    getStylesheets().add(Looks.STYLE_SHEET);
    list.search().setId("palette-search");
    list.offer("Search nodes", Choice.ofTypes(types.all().stream(), add));
    VBox.setVgrow(list, Priority.ALWAYS);
    getChildren().addAll(Looks.styled(new Label("ADD A NODE"), "section-title"), list);
  }

  private void take(Choice choice) {
    list.search().clear();
    choice.action().run();
  }

  private void equip(ListCell<?> cell, Supplier<Optional<Choice>> held) {
    Tooltip description = Looks.tooltip("");
    description.textProperty().bind(cell.accessibleHelpProperty());
    cell.setTooltip(description);
    cell.setOnMouseClicked(
        event -> {
          if (event.getButton() == MouseButton.PRIMARY && event.getClickCount() == 2) {
            held.get().ifPresent(this::take);
          }
        });
    cell.setOnDragDetected(
        _ ->
            held.get()
                .flatMap(Choice::spec)
                .ifPresent(
                    spec -> {
                      Dragboard dragged = cell.startDragAndDrop(TransferMode.COPY);
                      dragged.setContent(CanvasDrops.nodeType(spec));
                      dragged.setDragView(cell.getGraphic().snapshot(null, null));
                    }));
  }
}
