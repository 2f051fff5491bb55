package dev.tarn.app.ide.travel;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.app.ide.project.Viewpoint;

/** What Iceberg records of the chosen snapshot. */
final class SummaryPage extends Page {
  private final FactList facts = Parts.growing(new FactList("Summary"));

  SummaryPage() {
    super("Summary");
    getChildren().add(facts);
  }

  @Override
  void show(Viewpoint at) {
    clear("This table has no snapshot yet.");
    at.chosen().map(SnapshotText::facts).ifPresent(facts.getItems()::setAll);
  }

  @Override
  void clear(String reason) {
    facts.getItems().clear();
    facts.setPlaceholder(Parts.label(reason, "muted"));
  }
}
