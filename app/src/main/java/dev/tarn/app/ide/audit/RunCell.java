package dev.tarn.app.ide.audit;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.visualizer.history.Origins;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Locale;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** One staged run in the list. */
final class RunCell extends ListCell<AuditReport> {
  private final ZoneId zone;

  RunCell(ZoneId zone) {
    this.zone = zone;
    setPrefWidth(0);
  }

  /** A word for where a run stands, in that state's colour. */
  static Label badge(AuditReport report) {
    String state = report.state().name().toLowerCase(Locale.ROOT);
    return Parts.rigid(Parts.label(state, "run-state", "run-" + state));
  }

  @Override
  protected void updateItem(@Nullable AuditReport report, boolean isEmpty) {
    super.updateItem(report, isEmpty);
    if (report == null || isEmpty) {
      setGraphic(null);
      setAccessibleText("");
      return;
    }
    String when = Origins.shortTime(report.started(), Instant.now(), zone);
    HBox detail = new HBox(6, Parts.label(when, "muted", "fine"), Parts.spacer(), badge(report));
    setGraphic(new VBox(3, Parts.label(report.branch(), "strong"), detail));
    setAccessibleText(report.branch() + ", " + when + ". " + report.describe());
  }
}
