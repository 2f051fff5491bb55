package dev.tarn.engine.query;

import java.util.List;

/** Checks a staged run's rules again, and gives a row for each. */
final class AuditStaged implements Procedure {
  private static final Parameter<Boolean> NEW_RULES = Parameter.flag("new_rules").optional();

  @Override
  public String name() {
    return "audit_staged";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(AuditReports.BRANCH, NEW_RULES);
  }

  @Override
  public Outcome call(Arguments arguments, Step step) {
    return AuditReports.rules(
        step.audits()
            .audit(
                arguments.get(AuditReports.BRANCH),
                arguments.find(NEW_RULES).orElse(false),
                step.session().cancellation()),
        step);
  }
}
