package dev.tarn.app.ide.window;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class AuditWindowTest extends IdeFixture {
  @Test
  void aRefusedRunLeadsToItsFailingRowsAndIsDiscarded() throws IOException {
    clickOn("Audited deliveries");
    see("Create");
    push(KeyCode.ENTER);
    see("No problems");
    Path file = home.resolve("Tarn/deliveries/pipelines/orders.yaml");
    Files.writeString(file, Files.readString(file).replace("day: monday", "day: tuesday"));
    see("tuesday");

    clickOn(".run-button.success");
    see("Open the report");
    seeIn("#node-check_orders .verdict-failed", "3");
    clickOn("Open the report");
    seeIn("#failing-rows", "-73.75");

    search("discard the staged run");
    seeIn(".dialog-card", "126 rows appended");
    clickOn("Discard");
    seeIn(".audit-header", "discarded");
  }
}
