package dev.tarn.app.ide.travel;

import dev.tarn.app.ide.layout.Parts;
import dev.tarn.engine.table.SnapshotInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What Iceberg records of the chosen snapshot. */
final class SummaryPage extends Page {
  private final FactList facts = Parts.growing(new FactList("Summary"));

  SummaryPage() {
    super("Summary");
    getChildren().add(facts);
  }

  @Override
  void show(Moment moment) {
    clear(NO_SNAPSHOT);
    moment.at().chosen().map(SummaryPage::facts).ifPresent(facts.getItems()::setAll);
  }

  @Override
  void clear(String reason) {
    facts.getItems().clear();
    facts.setPlaceholder(Parts.label(reason, "muted"));
  }

  /** Its fields, and then its summary under Iceberg's own keys. */
  private static List<Map.Entry<String, String>> facts(SnapshotInfo snapshot) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("snapshot-id", Long.toString(snapshot.id()));
    snapshot.parent().ifPresent(parent -> facts.put("parent-snapshot-id", Long.toString(parent)));
    facts.put("committed-at", snapshot.committedAt().toString());
    facts.put("operation", snapshot.operation());
    new TreeMap<>(snapshot.summary()).forEach(facts::putIfAbsent);
    return List.copyOf(facts.entrySet());
  }
}
