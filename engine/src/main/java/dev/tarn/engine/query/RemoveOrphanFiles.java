package dev.tarn.engine.query;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import java.util.List;
import java.util.Optional;

/** Deletes the files of a table's folder that nothing refers to, and lists them. */
final class RemoveOrphanFiles implements MaintenanceProcedure {
  private static final Parameter<String> LOCATION = Parameter.text("location").optional();

  @Override
  public String name() {
    return "remove_orphan_files";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(
        Parameter.TABLE,
        OLDER_THAN,
        LOCATION,
        DRY_RUN,
        Parameter.count("max_concurrent_deletes").optional(),
        Parameter.flag("stream_results").optional());
  }

  @Override
  public Maintenance request(Arguments arguments, Step step) {
    return new Maintenance.RemoveOrphans(
        arguments.get(Parameter.TABLE),
        arguments.find(OLDER_THAN),
        arguments.find(LOCATION.map(step::path)));
  }

  @Override
  public Outcome result(MaintenanceReport report, Session session) {
    return new Outcome.Shown(
        Result.of(
            session,
            List.of(new Column("orphan_file_location", DataType.Simple.VARCHAR)),
            report.paths().stream().map(file -> List.of(Optional.of(file.toString()))).toList()));
  }

  /** As in Spark, a dry run lists the files too. */
  @Override
  public Outcome plan(MaintenanceReport plan, Session session) {
    return result(plan, session);
  }
}
