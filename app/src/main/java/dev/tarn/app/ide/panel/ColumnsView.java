package dev.tarn.app.ide.panel;

import dev.tarn.engine.data.Column;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;

/** An output's columns with their types, which can be searched. */
final class ColumnsView extends BorderPane {
  private static final double ROW_HEIGHT = 26;

  private record Numbered(int number, Column column) {}

  private final TextField search = new TextField();
  private final ListView<Numbered> list = new ListView<>();
  private List<Column> columns = List.of();

  ColumnsView() {
    search.setId("column-search");
    search.setPromptText("Find a column");
    search.setAccessibleText("Find a column");
    search.getStyleClass().add("small");
    search.textProperty().subscribe(this::filter);
    setMargin(search, new Insets(8, 16, 0, 8));
    list.setId("column-list");
    list.setAccessibleText("Columns");
    list.setFixedCellSize(ROW_HEIGHT);
    list.setPlaceholder(new Label("No column has that in its name."));
    list.setCellFactory(_ -> ListCells.showing(ColumnsView::line));
    setCenter(list);
    setRight(search);
  }

  void show(List<Column> next) {
    if (!next.equals(columns)) {
      columns = next;
      filter();
    }
  }

  private void filter() {
    String wanted = search.getText().toLowerCase(Locale.ROOT);
    list.getItems()
        .setAll(
            IntStream.range(0, columns.size())
                .mapToObj(index -> new Numbered(index + 1, columns.get(index)))
                .filter(one -> one.column().name().toLowerCase(Locale.ROOT).contains(wanted))
                .toList());
  }

  private static Node line(Numbered one) {
    HBox line =
        new HBox(
            label(Integer.toString(one.number()), "column-number"),
            label(one.column().name(), "column-name"),
            label(one.column().type().label(), "text-muted"));
    line.setAlignment(Pos.CENTER_LEFT);
    return line;
  }

  private static Label label(String text, String styleClass) {
    Label label = new Label(text);
    label.getStyleClass().addAll("mono", styleClass);
    return label;
  }
}
