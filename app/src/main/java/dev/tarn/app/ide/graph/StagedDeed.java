package dev.tarn.app.ide.graph;

import dev.tarn.engine.audit.Audits;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.problem.Cancellation;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.visualizer.history.Forecast;
import dev.tarn.visualizer.history.History;
import java.util.Optional;

/** Publishes or discards a staged run, in all its tables. Its report then closes, for good. */
record StagedDeed(Audits audits, String branch, boolean publishes) implements Deed {
  @Override
  public Outlook preview(History now, Cancellation cancellation) {
    AuditReport report = audits.report(branch);
    if (!report.state().isOpen()) {
      return new Impossible(report.describe());
    }
    if (publishes && !report.canBePublished()) {
      return new Impossible(report.streamRemedy());
    }
    String tables = Counts.of(report.tables().size(), "table");
    return publishes
        ? new Possible(
            "Checks the rules again and, if they hold, publishes %s to %s."
                .formatted(tables, report.target()),
            Forecast.published(now, branch, report.target()))
        : new Possible(
            "Discards %s from %s. This cannot be undone.".formatted(branch, tables),
            Forecast.discarded(now, branch));
  }

  @Override
  public Done apply(Cancellation cancellation) {
    return new Done(
        publishes
            ? audits.publish(branch, cancellation).orRefused()
            : audits.discard(branch, cancellation),
        Optional.empty());
  }
}
