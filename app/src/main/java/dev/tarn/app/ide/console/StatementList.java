package dev.tarn.app.ide.console;

import dev.tarn.app.ide.command.Command;
import dev.tarn.app.ide.command.Commands;
import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.theme.Icons;
import dev.tarn.engine.data.Sql;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.collections.ObservableList;
import javafx.geometry.Pos;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A list of statements, each with what became of it. */
final class StatementList<T> extends ListView<T> {
  private static final int LONGEST_LINE = 300;
  private static final double ROOM_BESIDE = 280;

  /**
   * How an entry is shown.
   *
   * @param note a few words for the far end, such as a time
   */
  record Line(StatementOutcome.State state, String sql, String message, String note) {}

  /** {@code open} acts on an entry after Enter or a double click; {@code verb} names that. */
  StatementList(String name, Function<T, Line> describe, String verb, Consumer<T> open) {
    getStyleClass().addAll("plain-list", "statement-list");
    setAccessibleText(name);
    setCellFactory(_ -> new Entry<>(describe));
    ObservableList<T> chosen = getSelectionModel().getSelectedItems();
    Command opening = Command.of(verb, () -> List.copyOf(chosen).forEach(open));
    Command copySql =
        Command.of(
            "Copy the SQL",
            () -> chosen.forEach(one -> Parts.copyToClipboard(describe.apply(one).sql())));
    Command copyMessage =
        Command.of(
            "Copy the message",
            () -> chosen.forEach(one -> Parts.copyToClipboard(describe.apply(one).message())));
    setContextMenu(
        new ContextMenu(
            Stream.of(opening, copySql, copyMessage)
                .map(Commands::menuItem)
                .toArray(MenuItem[]::new)));
    setOnMouseClicked(
        click -> {
          if (click.getClickCount() == 2) {
            opening.run();
          }
        });
    setOnKeyPressed(
        key -> {
          if (key.getCode() == KeyCode.ENTER) {
            opening.run();
          }
        });
  }

  /** The start of a statement, on one line. */
  static String oneLine(String sql) {
    return sql.substring(0, Math.min(sql.length(), LONGEST_LINE)).strip().replaceAll("\\s+", " ");
  }

  private static final class Entry<T> extends ListCell<T> {
    private final Function<T, Line> describe;

    Entry(Function<T, Line> describe) {
      this.describe = describe;
      setPrefWidth(0);
    }

    @Override
    protected void updateItem(@Nullable T item, boolean empty) {
      super.updateItem(item, empty);
      if (empty || item == null) {
        setGraphic(null);
        return;
      }
      Line line = describe.apply(item);
      String icon =
          switch (line.state()) {
            case DONE -> "check";
            case UNDONE -> "rotate-ccw";
            case FAILED -> "x-circle";
            case CANCELLED -> "slash";
          };
      Label message = Parts.paragraph(line.message());
      // A cell asks for its graphic's height without giving it a width to wrap at.
      message.prefWidthProperty().bind(getListView().widthProperty().subtract(ROOM_BESIDE));
      VBox words =
          Parts.growing(new VBox(2, message, Parts.label(oneLine(line.sql()), "mono", "muted")));
      words.setMinWidth(0);
      words.setAlignment(Pos.CENTER_LEFT);
      HBox row =
          new HBox(Icons.of(icon), words, Parts.rigid(Parts.label(line.note(), "muted", "fine")));
      setAccessibleText(line.message() + " " + oneLine(line.sql()));
      setGraphic(Parts.styled(row, "inline", "statement-" + Sql.fold(line.state().name())));
    }
  }
}
