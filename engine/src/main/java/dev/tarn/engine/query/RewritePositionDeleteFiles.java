package dev.tarn.engine.query;

import static dev.tarn.engine.query.RewriteDataFiles.OPTIONS;
import static dev.tarn.engine.query.RewriteDataFiles.WHERE;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.table.FileFilter;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.MaintenanceReport.Amount;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Gathers each data file's position deletes in one file. */
final class RewritePositionDeleteFiles implements MaintenanceProcedure {
  @Override
  public String name() {
    return "rewrite_position_delete_files";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(Parameter.TABLE, OPTIONS, WHERE, BRANCH, DRY_RUN);
  }

  @Override
  public Maintenance request(Arguments arguments, Step step) {
    return new Maintenance.RewriteDeletes(
        arguments.get(Parameter.TABLE),
        arguments.find(BRANCH),
        arguments.find(WHERE).orElse(FileFilter.ALL),
        arguments.find(OPTIONS).orElse(Map.of()));
  }

  @Override
  public Outcome result(MaintenanceReport report, Session session) {
    Amount removed = Amount.total(report.removed().values());
    Amount added = Amount.total(report.added().values());
    return Outcome.numbers(
        session,
        List.of(
            "rewritten_delete_files_count",
            "added_delete_files_count",
            "rewritten_bytes_count",
            "added_bytes_count"),
        Stream.of(removed.files(), added.files(), removed.bytes(), added.bytes())
            .map(Optional::of)
            .toList());
  }

  @Override
  public Outcome plan(MaintenanceReport plan, Session session) {
    return RewriteDataFiles.withGroups(plan, session);
  }
}
