package dev.tarn.engine.query;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.MaintenanceReport.Kind;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** Forgets old snapshots, and deletes their files. */
final class ExpireSnapshots implements MaintenanceProcedure {
  private static final Parameter<Integer> RETAIN_LAST = Parameter.count("retain_last").optional();
  private static final Parameter<List<Long>> SNAPSHOTS =
      Parameter.wholes("snapshot_ids").optional();
  private static final Parameter<Boolean> CLEAN =
      Parameter.flag("clean_expired_metadata").optional();

  @Override
  public String name() {
    return "expire_snapshots";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(
        Parameter.TABLE,
        OLDER_THAN,
        RETAIN_LAST,
        Parameter.count("max_concurrent_deletes").optional(),
        Parameter.flag("stream_results").optional(),
        SNAPSHOTS,
        CLEAN,
        DRY_RUN);
  }

  @Override
  public Maintenance request(Arguments arguments, Step step) {
    if (arguments.find(CLEAN).orElse(false)) {
      throw TarnException.invalid(
          "Leave out clean_expired_metadata: old schemas are kept, since older files and deletes"
              + " are read by them.");
    }
    return new Maintenance.Expire(
        arguments.get(Parameter.TABLE),
        arguments.find(OLDER_THAN),
        arguments.find(RETAIN_LAST).map(OptionalInt::of).orElse(OptionalInt.empty()),
        arguments.find(SNAPSHOTS).orElse(List.of()));
  }

  @Override
  public Outcome result(MaintenanceReport report, Session session) {
    return Outcome.numbers(
        session,
        List.of(
            "deleted_data_files_count",
            "deleted_position_delete_files_count",
            "deleted_equality_delete_files_count",
            "deleted_manifest_files_count",
            "deleted_manifest_lists_count",
            "deleted_statistics_files_count"),
        Stream.of(
                Kind.DATA,
                Kind.POSITION_DELETES,
                Kind.EQUALITY_DELETES,
                Kind.MANIFEST,
                Kind.MANIFEST_LIST,
                Kind.STATISTICS)
            .map(kind -> Optional.of(report.removed(kind).files()))
            .toList());
  }
}
