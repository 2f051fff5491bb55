package dev.tarn.visualizer.history;

import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableInfo;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.UnaryOperator;

/** What a history would be once a staged run is settled, worked out without running its audit. */
public final class Forecast {
  private Forecast() {}

  public static History discarded(History now, String staging) {
    return settled(now, staging, table -> with(table, table.snapshots(), without(table, staging)));
  }

  /** The target moves up to the staged commits, or if it has moved on, gets their changes anew. */
  public static History published(History now, String staging, String target) {
    Instant time =
        now.commits().stream()
            .map(commit -> commit.snapshot().committedAt())
            .max(Instant::compareTo)
            .orElse(Instant.EPOCH)
            .plusMillis(1);
    return settled(now, staging, table -> published(table, staging, target, time));
  }

  private static TableInfo published(TableInfo table, String staging, String target, Instant time) {
    List<SnapshotInfo> staged = table.line(table.head(staging));
    SnapshotInfo last = staged.getLast();
    OptionalLong base = table.head(target);
    List<SnapshotInfo> snapshots = new ArrayList<>(table.snapshots());
    SnapshotInfo first =
        staged.stream()
            .filter(one -> Marks.stagedOn(one).equals(Optional.of(staging)))
            .findFirst()
            .orElse(last);
    if (base.isPresent() && !base.equals(first.parent())) {
      Map<String, String> summary = new HashMap<>(last.summary());
      summary.put(SnapshotInfo.MERGED_FROM, Long.toString(last.id()));
      summary.put(SnapshotInfo.MERGED_BRANCH, staging);
      summary.put(SnapshotInfo.COMMIT, staging);
      // No real snapshot has a negative id.
      last = new SnapshotInfo(-last.id(), base, time, last.operation(), summary);
      snapshots.add(last);
    }
    List<TableInfo.Ref> refs = new ArrayList<>(without(table, staging));
    refs.removeIf(ref -> ref.name().equals(target));
    refs.add(new TableInfo.Ref(target, true, last.id()));
    return with(table, snapshots, refs);
  }

  private static History settled(History now, String staging, UnaryOperator<TableInfo> settle) {
    return now.after(
        now.tables().stream().filter(table -> table.head(staging).isPresent()).map(settle).toList(),
        List.of());
  }

  private static List<TableInfo.Ref> without(TableInfo table, String name) {
    return table.refs().stream().filter(ref -> !ref.name().equals(name)).toList();
  }

  private static TableInfo with(
      TableInfo table, List<SnapshotInfo> snapshots, List<TableInfo.Ref> refs) {
    return new TableInfo(
        table.name(),
        table.formatVersion(),
        table.columns(),
        table.partitioning(),
        table.properties(),
        snapshots,
        table.currentSnapshot(),
        refs,
        table.log());
  }
}
