package dev.tarn.app.ide.window;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.lake.IcebergReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.geometry.Point2D;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.TransferMode;
import javafx.stage.Stage;
import org.junit.jupiter.api.Test;

/** Tarn's main job, done with mouse and keyboard alone. */
final class FirstPipelineTest extends IdeFixture {
  @Test
  void drawsAPipelineRunsItTwiceAndLooksBack() throws IOException {
    Path orders =
        Files.writeString(
            home.resolve("orders.csv"),
            """
            order_id,customer_id,amount,status
            1,1,1010,paid
            2,1,2020,paid
            3,2,4040,paid
            4,2,8080,pending
            """);
    Path project = home.resolve("Tarn/orders");

    dropOnTheWindow(orders);
    see("New project for orders.csv");
    clickOn("Create");
    see("data/orders.csv", "8080");

    addAfter("orders", "filter", "where");
    write("status = 'paid'");
    await(
        "the filter's rows",
        () -> texts(".root").contains("4040") && !texts(".root").contains("8080"));

    Files.writeString(project.resolve("data/customers.csv"), "id,country\n1,Norway\n2,日本\n");
    seeIn(".side-list", "customers.csv");
    drag("customers.csv").dropTo(ask(() -> below("#node-orders")));
    see("Norway", "日本");

    addAfter("filter", "join", "match");
    clickOn("#node-name").push(KeyCode.SHORTCUT, KeyCode.A).write("named").push(KeyCode.ENTER);
    search("fit to");
    drag("#out-customers").dropTo("#node-named");
    clickOn("#node-named").clickOn("#setting-match").push(KeyCode.SHORTCUT, KeyCode.A);
    write("filter.customer_id = customers.id");
    see("2020", "Norway", "No problems");

    addAfter("named", "aggregate", "by");
    clickOn("#setting-by").write("country\n");
    clickOn("#setting-compute-0-key").write("total\tsum(amount)");
    see("3030", "4040");

    addAfter("aggregate", "write table", "table");
    clickOn("#setting-table").push(KeyCode.SHORTCUT, KeyCode.A).write("shop.totals");
    clickOn("#setting-mode-overwrite").clickOn(".run-button.success");
    see("Open shop.totals");
    clickOn("Open shop.totals");
    seeIn(".table-tab", "2 added · 0 updated · 0 removed", "3030", "4040");
    assertThat(totals(project)).containsOnly(Map.entry("Norway", "3030"), Map.entry("日本", "4040"));

    push(KeyCode.SHORTCUT, KeyCode.PAGE_UP);
    search("filter");
    clickOn("#setting-where").push(KeyCode.SHORTCUT, KeyCode.A).write("amount > 2000");
    push(KeyCode.SHORTCUT, KeyCode.ENTER);
    see("Open shop.totals");
    search("shop.totals");
    seeIn(".table-tab", "2020", "12120");
    assertThat(totals(project)).containsOnly(Map.entry("Norway", "2020"), Map.entry("日本", "12120"));

    clickOn(".player-bar .previous-step");
    assertThat(ask(() -> texts(".table-tab"))).doesNotContain("12120");
    seeIn(".table-tab", "3030", "4040");
  }

  private void addAfter(String node, String type, String setting) {

    search(node);
    push(KeyCode.TAB).write(type).push(KeyCode.ENTER);
    await("the new node", () -> lookup("#setting-" + setting).tryQuery().isPresent());
  }

  private Point2D below(String card) {
    return lookup(card).query().localToScreen(80, 150);
  }

  /** Drags a file out of a second window, which stands in for a file manager. */
  private void dropOnTheWindow(Path file) {
    Label icon =
        ask(
            () -> {
              Label label = new Label("file");
              label.setOnDragDetected(
                  _ ->
                      label
                          .startDragAndDrop(TransferMode.COPY)
                          .setContent(Map.of(DataFormat.FILES, List.of(file.toFile()))));
              Stage manager = new Stage();
              manager.setScene(new Scene(label, 100, 100));
              manager.setX(0);
              manager.setY(740);
              manager.show();
              return label;
            });
    await("the file manager", () -> icon.getScene().getWindow().isFocused());
    drag(icon).dropTo(".drop-icon");
    onUi(() -> icon.getScene().getWindow().hide());
    await(
        "the focus",
        () -> {
          stage.requestFocus();
          return stage.isFocused();
        });
  }

  private static Map<Object, String> totals(Path project) {
    try (IcebergReader lake = IcebergReader.open(project.resolve("lake"))) {
      return lake.records("shop.totals").stream()
          .collect(
              Collectors.toMap(
                  row -> row.getField("country"), row -> row.getField("total").toString()));
    }
  }
}
