package dev.tarn.app.ide.travel;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.OpenTable;
import dev.tarn.app.ide.project.Services;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** The tabs under a table's slider. */
public final class Pages extends VBox {
  private final OpenTable table;
  private final List<Page> pages;
  private final ObjectProperty<Page> front;

  /** {@code corner} goes at the end of the row of tabs. */
  public Pages(OpenTable table, Services services, Node corner) {
    this.table = table;
    pages = List.of(new RowsPage(table, services.background()), new SummaryPage());
    front = new SimpleObjectProperty<>(pages.getFirst());
    getStyleClass().add("pages");
    setMinSize(0, 0);

    HBox strip = Parts.tabs(pages, Page::title, front);
    HBox tools = Parts.growing(Parts.styled(new HBox(), "inline", "page-tools"));
    tools.setMinWidth(0);
    strip.getChildren().addAll(tools, corner);
    StackPane body = Parts.growing(new StackPane());
    body.setMinSize(0, 0);
    pages.forEach(page -> body.getChildren().add(Parts.shownWhen(front.isEqualTo(page), page)));
    getChildren().addAll(strip, body);

    front.subscribe(
        page -> {
          pages.forEach(other -> other.clear(""));
          tools.getChildren().setAll(page.tools());
          follow();
        });
    table.viewpoint().addListener((_, _, _) -> follow());
    table.absence().addListener((_, _, _) -> follow());
    table.onClose(() -> front.get().clear(""));
  }

  private void follow() {
    table
        .viewpoint()
        .get()
        .ifPresentOrElse(front.get()::show, () -> front.get().clear(table.absence().get()));
  }
}
