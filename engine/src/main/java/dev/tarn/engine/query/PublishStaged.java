package dev.tarn.engine.query;

import java.util.List;

/** Publishes a staged run, or stops the script if a rule fails. */
final class PublishStaged implements Procedure {
  @Override
  public String name() {
    return "publish_staged";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(AuditReports.BRANCH);
  }

  @Override
  public Outcome call(Arguments arguments, Step step) {
    return new Outcome.Told(
        step.audits()
            .publish(arguments.get(AuditReports.BRANCH), step.session().cancellation())
            .orRefused());
  }
}
