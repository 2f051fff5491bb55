package dev.tarn.app.ide.details;

import dev.tarn.app.ide.command.Command;
import dev.tarn.app.ide.command.Commands;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.DoubleProperty;
import javafx.beans.property.SimpleDoubleProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** A table of named entries, of which one can be picked and acted on. */
final class EntryTable<E> extends TableView<E> {
  private static final double SCROLL_BAR = 12;

  private final DoubleProperty totalWidth = new SimpleDoubleProperty();
  private final Function<E, String> name;
  private final List<Command> commands = new ArrayList<>();

  EntryTable(String title, Function<E, String> name) {
    this.name = name;
    getStyleClass().add("entry-table");
    setAccessibleText(title);

    setContextMenu(new ContextMenu());
    setOnMouseClicked(
        click -> {
          if (click.getClickCount() == 2) {
            runFirst();
          }
        });
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.ENTER) {
            runFirst();
          }
        });
  }

  /** Adds a column, whose {@code width} is its share of the whole. */
  EntryTable<E> column(String title, double width, Function<E, String> text, String... styles) {
    TableColumn<E, String> column = new TableColumn<>(title);
    column.setCellValueFactory(cell -> new SimpleStringProperty(text.apply(cell.getValue())));
    column
        .prefWidthProperty()
        .bind(widthProperty().subtract(SCROLL_BAR).multiply(width).divide(totalWidth));
    totalWidth.set(totalWidth.get() + width);
    column.setResizable(false);
    column.setSortable(false);
    column.setReorderable(false);
    column.getStyleClass().addAll(styles);
    getColumns().add(column);
    return this;
  }

  /** Puts a command in its menu. The first is what Enter and a double click do. */
  void offer(Command command) {
    commands.add(command);
    getContextMenu().getItems().add(Commands.menuItem(command));
  }

  /** Null while none is. */
  ObservableValue<E> picked() {
    return getSelectionModel().selectedItemProperty();
  }

  String pickedName() {
    return picked().map(name).orElse("").getValue();
  }

  /** The entry of the same name stays picked. */
  void show(List<E> entries) {
    if (!entries.equals(getItems())) {
      String before = pickedName();
      getItems().setAll(entries);
      getSelectionModel().clearSelection();
      entries.stream()
          .filter(entry -> name.apply(entry).equals(before))
          .findFirst()
          .ifPresent(getSelectionModel()::select);
    }
  }

  private void runFirst() {
    commands.stream().findFirst().ifPresent(Command::run);
  }
}
