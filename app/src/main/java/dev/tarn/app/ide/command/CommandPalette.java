package dev.tarn.app.ide.command;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.prompt.Overlay;
import dev.tarn.app.ide.theme.Icons;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A search box over everything that can be done or opened. */
public final class CommandPalette {
  private static final int ROW_HEIGHT = 34;
  private static final int MOST_ROWS = 10;

  private final Overlay overlay = Parts.styled(new Overlay(), "palette-overlay");

  public CommandPalette() {
    overlay.setOnMousePressed(
        event -> {
          if (overlay.equals(event.getTarget())) {
            overlay.hide();
          }
        });
  }

  /** The layer to put over the window's content. */
  public Overlay layer() {
    return overlay;
  }

  public void show(List<Findable> items) {
    TextField query = Parts.growing(new TextField());
    query.setAccessibleText("Search nodes, tables and commands");
    ListView<Findable> results = Parts.styled(new ListView<>(), "plain-list");
    results.setFixedCellSize(ROW_HEIGHT);
    results.setFocusTraversable(false);
    results.setCellFactory(_ -> new Line());
    results.setPlaceholder(Parts.label("Nothing matches. Try fewer letters.", "muted"));
    query
        .textProperty()
        .subscribe(
            text -> {
              results.getItems().setAll(Fuzzy.search(items, text));
              results.setPrefHeight(
                  Math.clamp(results.getItems().size(), 1, MOST_ROWS) * ROW_HEIGHT + 12);
              results.getSelectionModel().selectFirst();
              results.scrollTo(0);
            });
    query.addEventFilter(KeyEvent.KEY_PRESSED, event -> steer(event, results));
    HBox search = Parts.styled(new HBox(Icons.of("search"), query), "palette-search");
    overlay.show(Parts.styled(new VBox(search, results), "command-palette"), query, overlay::hide);
  }

  private void steer(KeyEvent event, ListView<Findable> results) {
    int count = results.getItems().size();
    int selected = results.getSelectionModel().getSelectedIndex();
    if (count == 0) {
      return;
    }
    if (event.getCode() == KeyCode.ENTER) {
      event.consume();
      choose(results.getItems().get(selected));
    } else if (event.getCode() == KeyCode.UP || event.getCode() == KeyCode.DOWN) {
      event.consume();
      int next = Math.floorMod(selected + (event.getCode() == KeyCode.UP ? -1 : 1), count);
      results.getSelectionModel().select(next);
      results.scrollTo(Math.max(0, next - MOST_ROWS / 2));
    }
  }

  private void choose(Findable item) {
    overlay.hide();
    item.action().run();
  }

  private final class Line extends ListCell<Findable> {
    Line() {
      setPrefWidth(0);
      setOnMouseClicked(_ -> Optional.ofNullable(getItem()).ifPresent(CommandPalette.this::choose));
    }

    @Override
    protected void updateItem(@Nullable Findable item, boolean empty) {
      super.updateItem(item, empty);
      if (empty || item == null) {
        setGraphic(null);
        return;
      }
      setAccessibleText(item.title() + ", " + item.kind());
      setGraphic(
          Parts.styled(
              new HBox(
                  Icons.of(item.icon()),
                  Parts.label(item.title()),
                  Parts.rigid(Parts.label(item.kind(), "muted", "fine")),
                  Parts.spacer(),
                  Parts.rigid(Parts.label(item.keys(), "muted", "fine"))),
              "inline"));
    }
  }
}
