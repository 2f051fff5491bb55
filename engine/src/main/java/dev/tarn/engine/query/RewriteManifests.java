package dev.tarn.engine.query;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.MaintenanceReport.Kind;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Merges a table's manifests. */
final class RewriteManifests implements MaintenanceProcedure {
  private static final Parameter<Integer> SPEC = Parameter.count("spec_id").optional();

  @Override
  public String name() {
    return "rewrite_manifests";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(
        Parameter.TABLE, Parameter.flag("use_caching").optional(), SPEC, BRANCH, DRY_RUN);
  }

  @Override
  public Maintenance request(Arguments arguments, Step step) {
    return new Maintenance.RewriteManifests(
        arguments.get(Parameter.TABLE),
        arguments.find(BRANCH),
        arguments.find(SPEC).map(OptionalInt::of).orElse(OptionalInt.empty()));
  }

  @Override
  public Outcome result(MaintenanceReport report, Session session) {
    return Outcome.numbers(
        session,
        List.of("rewritten_manifests_count", "added_manifests_count"),
        List.of(
            Optional.of(report.removed(Kind.MANIFEST).files()),
            Optional.of(report.added(Kind.MANIFEST).files())));
  }
}
