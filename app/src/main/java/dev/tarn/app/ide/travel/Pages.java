package dev.tarn.app.ide.travel;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.layout.TightRow;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Services;
import dev.tarn.app.ide.task.Background;
import dev.tarn.engine.travel.TracedRows;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The tabs under a table's slider. */
public final class Pages extends VBox {
  private final OpenTable table;
  private final ObjectProperty<List<String>> picked = new SimpleObjectProperty<>(List.of());
  private final RowsPage rows;
  private final KeyHistoryPage history;
  private final List<Page> pages;
  private final ObjectProperty<Page> front = new SimpleObjectProperty<>();

  /** {@code corner} goes at the end of the row of tabs. */
  public Pages(OpenTable table, Services services, Node corner) {
    this.table = table;
    Background background = services.background();
    ChangesPage changes = new ChangesPage(picked, background);
    rows = new RowsPage(table, background, this::follow);
    history = new KeyHistoryPage(table, picked, background, this::follow);
    pages =
        List.of(
            changes,
            rows,
            new SchemaPage(background),
            new SummaryPage(),
            new QueryPage(table, services, this::follow),
            history);
    front.set(changes);
    List.of(changes, rows)
        .forEach(page -> page.rows.onRow("Show this row's history", this::showHistory));
    getStyleClass().add("pages");
    setMinSize(0, 0);

    HBox strip = Parts.tabs(pages, Page::title, front);
    TightRow tools = Parts.styled(new TightRow(), "inline", "page-tools");
    strip.getChildren().addAll(tools, corner);
    StackPane body = Parts.growing(new StackPane());
    body.setMinSize(0, 0);
    strip.setMinHeight(USE_PREF_SIZE);
    getChildren().addAll(strip, body);

    front.subscribe(
        page -> {
          pages.forEach(other -> other.clear(""));
          tools.setItems(page.tools());
          body.getChildren().setAll(page);
          follow();
        });
    Stream.of(table.viewpoint(), table.absence(), picked)
        .forEach(value -> value.addListener((_, _, _) -> follow()));
    table
        .compared()
        .addListener(
            (_, old, now) -> {
              if (old.isEmpty() && now.isPresent()) {
                front.set(changes);
              }
            });
    table.onClose(() -> front.get().clear(""));
  }

  /** The pages' titles, in order. */
  public static List<String> titles() {
    return List.of("Changes", "Rows", "Schema", "Summary", "Pinned query", "Key history");
  }

  /** Brings the page with one of {@link #titles} to the front. */
  public void show(String title) {
    front.set(pages.get(titles().indexOf(title)));
  }

  /** Shows the rows with the commit that last changed each, or if it does so, without. */
  public void toggleBlame() {
    rows.blame().set(!(rows.blame().get() && front.get().equals(rows)));
    front.set(rows);
  }

  /** Shows the history of the selected row, or else how to pick one. */
  public void showHistory() {
    if (!(front.get() instanceof GridPage page && page.rows.openRow())) {
      front.set(history);
    }
  }

  /** The rows that the page in front shows, once they have come. */
  public ObservableValue<Optional<TracedRows>> shown() {
    return front
        .flatMap(page -> page instanceof GridPage grid ? grid.rows.shown() : null)
        .orElse(Optional.empty());
  }

  private void showHistory(Map<String, Optional<String>> row) {
    history.setRow(row);
    front.set(history);
  }

  private void follow() {
    table
        .viewpoint()
        .get()
        .map(at -> Moment.of(table, at, picked.get()))
        .ifPresentOrElse(front.get()::show, () -> front.get().clear(table.absence().get()));
  }
}
