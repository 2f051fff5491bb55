package dev.tarn.engine.query;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import java.util.Map;

/** A procedure that maintains a table, or with {@code dry_run => true} shows its plan. */
interface MaintenanceProcedure extends Procedure {
  /** To be listed among the parameters: last, unless Spark has it elsewhere. */
  Parameter<Boolean> DRY_RUN = Parameter.flag("dry_run").optional();

  Parameter<String> BRANCH = Parameter.text("branch").optional();
  Parameter<Maintenance.Cutoff> OLDER_THAN =
      Parameter.time("older_than").<Maintenance.Cutoff>map(Maintenance.Cutoff.At::new).optional();

  Maintenance request(Arguments arguments, Step step);

  /** What was done, in the columns of Iceberg's Spark documentation. */
  Outcome result(MaintenanceReport report, Session session);

  /** What would be done. */
  default Outcome plan(MaintenanceReport plan, Session session) {
    return new Outcome.Shown(Result.of(session, plan));
  }

  @Override
  default Outcome call(Arguments arguments, Step step) {
    Maintenance request = request(arguments, step);
    return arguments.find(DRY_RUN).orElse(false)
        ? plan(step.view().plan(request, step.session()), step.session())
        : result(step.transaction().maintain(request, Map.of(), _ -> {}), step.session());
  }
}
