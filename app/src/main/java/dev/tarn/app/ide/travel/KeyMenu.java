package dev.tarn.app.ide.travel;

import atlantafx.base.theme.Styles;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.table.RowKey;
import java.util.List;
import javafx.beans.property.Property;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.Tooltip;

/** Says which key rows are told apart by, and lets the user pick another. */
final class KeyMenu extends MenuButton {
  private final Property<List<String>> picked;

  /** {@code picked} is empty for the table's own key. */
  KeyMenu(Property<List<String>> picked) {
    this.picked = picked;
    getStyleClass().addAll(Styles.FLAT, "key-menu");
    setMnemonicParsing(false);
    setGraphic(Icons.of("key"));
    setTooltip(
        new Tooltip("A row that goes and a row that comes with the same key are one row updated"));
    setVisible(false);
  }

  void show(RowKey key, List<Column> columns) {
    setVisible(true);
    setText(key.columns().isEmpty() ? "Pick a key to see updates" : "By " + key.describe());
    List<String> names = Column.names(columns);
    if (!List.of(key, names).equals(getUserData())) {
      setUserData(List.of(key, names));
      List<String> chosen = key.origin() == RowKey.Origin.PICKED ? key.columns() : List.of();
      getItems()
          .setAll(
              item("The table's own key", chosen.isEmpty(), List.of()), new SeparatorMenuItem());
      for (String name : names) {
        List<String> toggled =
            names.stream().filter(other -> chosen.contains(other) != other.equals(name)).toList();
        getItems().add(item(name, chosen.contains(name), toggled));
      }
    }
  }

  private MenuItem item(String title, boolean isChecked, List<String> key) {
    CheckMenuItem item = new CheckMenuItem(title);
    item.setMnemonicParsing(false);
    item.setSelected(isChecked);
    item.setOnAction(
        _ -> {
          item.setSelected(isChecked);
          picked.setValue(key);
        });
    return item;
  }
}
