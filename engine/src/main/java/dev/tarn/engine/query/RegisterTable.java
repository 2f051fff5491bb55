package dev.tarn.engine.query;

import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableName;
import java.util.List;
import java.util.Optional;

/** Opens a table that another engine wrote, where it lies. */
final class RegisterTable implements Procedure {
  private static final Parameter<String> FILE = Parameter.text("metadata_file");

  @Override
  public String name() {
    return "register_table";
  }

  @Override
  public List<Parameter<?>> parameters() {
    return List.of(Parameter.TABLE, FILE);
  }

  @Override
  public Outcome call(Arguments arguments, Step step) {
    TableName table = arguments.get(Parameter.TABLE);
    step.transaction().register(table, arguments.get(FILE.map(step::path)));
    Optional<SnapshotInfo> head =
        step.transaction().view().describe(table).orElseThrow().ancestry().stream().findFirst();
    return Outcome.numbers(
        step.session(),
        List.of("current_snapshot_id", "total_records_count", "total_data_files_count"),
        List.of(
            head.map(SnapshotInfo::id),
            total(head, "total-records"),
            total(head, "total-data-files")));
  }

  private static Optional<Long> total(Optional<SnapshotInfo> head, String key) {
    return head.filter(found -> found.summary().containsKey(key)).map(found -> found.count(key));
  }
}
