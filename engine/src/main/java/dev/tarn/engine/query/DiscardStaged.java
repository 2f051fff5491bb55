package dev.tarn.engine.query;

import java.util.List;

/** Drops a staged run's branch. */
final class DiscardStaged implements Procedure {
  @Override
  public String name() {
    return "discard_staged";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(AuditReports.BRANCH);
  }

  @Override
  public Outcome call(Arguments arguments, Step step) {
    return new Outcome.Told(
        step.audits().discard(arguments.get(AuditReports.BRANCH), step.session().cancellation()));
  }
}
