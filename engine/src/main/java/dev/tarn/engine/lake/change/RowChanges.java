package dev.tarn.engine.lake.change;

import dev.tarn.engine.lake.history.Keys;
import dev.tarn.engine.lake.scan.TableState;
import dev.tarn.engine.lake.schema.ChangeSettings;
import dev.tarn.engine.lake.schema.WritePlan;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.table.RowChange;
import dev.tarn.engine.table.SnapshotInfo;
import java.util.HashMap;
import java.util.Map;
import org.apache.iceberg.TableMetadata;

/** Carries out DELETE, UPDATE and MERGE. */
public final class RowChanges {
  private RowChanges() {}

  /** Writes a change's files and stages it. One that changes no row makes no snapshot. */
  public static RowChange.Outcome stage(PendingTable table, RowChange change) {
    Draft before = table.draft();
    String branch = change.branch();
    before.requireBranch(branch);
    TableMetadata metadata = before.metadata(branch);
    WritePlan.requireWritable(table.name(), metadata);
    ChangeSettings settings = ChangeSettings.of(metadata.properties(), change.command());
    TableState state = Target.head(before, metadata, branch);
    Scratch scratch = Scratch.of(table);
    Merge.Result rows =
        new Merge(change, metadata.schema(), table.session(), scratch)
            .run(filter -> new Target(table.scanner(), state, branch, filter, _ -> true));
    if (!rows.outcome().equals(new RowChange.Outcome(0, 0, 0))) {
      PendingDelta.Rule rule =
          new PendingDelta.Rule(
              rows.concerned(),
              settings.isSerializable(),
              (target, removed) ->
                  new DeltaWriter(table, target, settings).write(removed.get(), rows.added()));
      PendingDelta delta = new PendingDelta(table, scratch, rule, rows.target(), rows::removed);
      table.stage(
          draft -> {
            draft.requireSameColumns(branch);
            TableMetadata definition = draft.metadata(branch);
            Map<String, String> summary = new HashMap<>(summary(rows.outcome()));
            change
                .source()
                .map(source -> source.keys().stream().map(RowChange.Key::column).toList())
                .ifPresent(key -> summary.putAll(Keys.recorded(definition.schema(), key)));
            delta.in(draft, definition).commit(draft, branch, definition, summary);
          });
    }
    return rows.outcome();
  }

  /** Iceberg's own counts are of files' rows, which take in those that were merely copied. */
  static Map<String, String> summary(RowChange.Outcome outcome) {
    return Map.of(
        SnapshotInfo.INSERTED_ROWS, Long.toString(outcome.inserted()),
        SnapshotInfo.UPDATED_ROWS, Long.toString(outcome.updated()),
        SnapshotInfo.DELETED_ROWS, Long.toString(outcome.deleted()));
  }
}
