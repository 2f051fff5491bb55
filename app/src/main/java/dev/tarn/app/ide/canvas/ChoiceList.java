package dev.tarn.app.ide.canvas;

import atlantafx.base.controls.CustomTextField;
import dev.tarn.app.ide.canvas.action.Choice;
import dev.tarn.app.ide.theme.Icons;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A search field over a list of choices. The arrow keys move through it, and Enter takes one. */
final class ChoiceList extends VBox {
  private final CustomTextField search = new CustomTextField();
  private final ListView<Row> list = new ListView<>();
  private final Consumer<Choice> take;
  private List<Choice> choices = List.of();

  private sealed interface Row {}

  private record Heading(String title) implements Row {}

  private record Entry(Choice choice) implements Row {}

  /** {@code equip} is given each cell, with a way to ask which choice it holds at the time. */
  ChoiceList(Consumer<Choice> take, BiConsumer<ListCell<?>, Supplier<Optional<Choice>>> equip) {
    this.take = take;
    getStyleClass().add("choice-list");
    search.setLeft(Icons.of("search"));
    search.textProperty().subscribe(this::fill);
    search.focusedProperty().subscribe(focused -> Looks.state(this, "active", focused));
    list.setFocusTraversable(false);
    list.setCellFactory(
        _ -> {
          ListCell<Row> cell = new Cell();
          equip.accept(cell, () -> choiceOf(cell.getItem()));
          return cell;
        });
    list.setPlaceholder(new Label("Nothing matches. Try another word."));
    VBox.setVgrow(list, Priority.ALWAYS);
    getChildren().addAll(search, list);
    addEventFilter(KeyEvent.KEY_PRESSED, this::press);
  }

  void offer(String prompt, List<Choice> offered) {
    choices = offered;
    search.setPromptText(prompt);
    search.setAccessibleText(prompt);
    list.setAccessibleText(prompt);
    search.clear();
    fill();
  }

  TextField search() {
    return search;
  }

  /** The choice that Enter would take. */
  ObservableValue<Optional<Choice>> current() {
    return list.getSelectionModel()
        .selectedItemProperty()
        .map(ChoiceList::choiceOf)
        .orElse(Optional.empty());
  }

  private void fill() {
    boolean searching = !search.getText().isBlank();
    List<Row> rows = new ArrayList<>();
    String group = "";
    for (Choice choice : searching ? Choice.search(choices, search.getText()) : choices) {
      if (!searching && !choice.group().equals(group)) {
        group = choice.group();
        rows.add(new Heading(group));
      }
      rows.add(new Entry(choice));
    }
    list.getItems().setAll(rows);
    list.getSelectionModel().clearSelection();
    step(1);
    list.scrollTo(0);
  }

  private void press(KeyEvent event) {
    switch (event.getCode()) {
      case DOWN -> step(1);
      case UP -> step(-1);
      case ENTER -> current().getValue().ifPresent(take);
      default -> {
        return;
      }
    }
    event.consume();
  }

  private void step(int by) {
    List<Row> rows = list.getItems();
    for (int i = list.getSelectionModel().getSelectedIndex() + by;
        i >= 0 && i < rows.size();
        i += by) {
      if (rows.get(i) instanceof Entry) {
        list.getSelectionModel().select(i);
        if (list.lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
          flow.scrollTo(by < 0 ? Math.max(0, i - 1) : i);
        }
        return;
      }
    }
  }

  private static Optional<Choice> choiceOf(@Nullable Row row) {
    return row instanceof Entry(Choice choice) ? Optional.of(choice) : Optional.empty();
  }

  private static final class Cell extends ListCell<Row> {
    Cell() {
      // Long titles are cut short instead of widening the list.
      setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable Row row, boolean empty) {
      super.updateItem(row, empty);
      Optional<Choice> choice = choiceOf(row);
      setText(
          row instanceof Heading(String title) ? title : choice.map(Choice::title).orElse(null));
      setGraphic(choice.map(held -> Looks.tile(held.spec())).orElse(null));
      setAccessibleHelp(choice.map(Choice::detail).orElse(null));
      setMouseTransparent(choice.isEmpty());
      Looks.state(this, "heading", row instanceof Heading);
    }
  }
}
