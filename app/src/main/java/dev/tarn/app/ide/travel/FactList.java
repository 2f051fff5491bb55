package dev.tarn.app.ide.travel;

import dev.tarn.app.ide.command.Command;
import dev.tarn.app.ide.command.Commands;
import dev.tarn.app.ide.layout.Parts;
import java.util.Map;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import org.jspecify.annotations.Nullable;

/** Names with a value each, which can be copied. */
final class FactList extends ListView<Map.Entry<String, String>> {
  private static final double NAME_WIDTH = 260;

  FactList(String name) {
    getStyleClass().addAll("plain-list", "fact-list");
    setAccessibleText(name);
    setCellFactory(_ -> new Line());
    Command copy =
        Command.of(
            "Copy the value",
            () ->
                getSelectionModel()
                    .getSelectedItems()
                    .forEach(fact -> Parts.copyToClipboard(fact.getValue())));
    setContextMenu(new ContextMenu(Commands.menuItem(copy)));
    setOnKeyPressed(
        event -> {
          if (Command.withShortcutKey(KeyCode.C).match(event)) {
            copy.run();
          }
        });
  }

  private static final class Line extends ListCell<Map.Entry<String, String>> {
    Line() {
      setPrefWidth(0);
    }

    @Override
    protected void updateItem(Map.@Nullable Entry<String, String> fact, boolean empty) {
      super.updateItem(fact, empty);
      if (empty || fact == null) {
        setGraphic(null);
        return;
      }
      Label name = Parts.rigid(Parts.label(fact.getKey(), "mono"));
      name.setPrefWidth(NAME_WIDTH);
      setAccessibleText(fact.getKey() + ", " + fact.getValue());
      setGraphic(
          Parts.styled(new HBox(name, Parts.label(fact.getValue(), "mono", "muted")), "inline"));
    }
  }
}
