package dev.tarn.visualizer.files;

import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.TableName;
import dev.tarn.visualizer.files.Piece.Fate;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What expiring all that is older than a snapshot would delete, by the expiry's own plan. */
public final class ExpiryPreview {
  private final TableName table;
  private final Function<Maintenance, MaintenanceReport> planner;
  private @Nullable Plan latest;

  private record Plan(long snapshot, MaintenanceReport report) {}

  public ExpiryPreview(TableName table, Function<Maintenance, MaintenanceReport> planner) {
    this.table = table;
    this.planner = planner;
  }

  synchronized MaintenanceReport before(SnapshotInfo snapshot) {
    if (latest == null || latest.snapshot != snapshot.id()) {
      Maintenance.Cutoff cutoff = new Maintenance.Cutoff.At(snapshot.committedAt());
      Maintenance request =
          new Maintenance.Expire(table, Optional.of(cutoff), OptionalInt.of(1), List.of());
      latest = new Plan(snapshot.id(), planner.apply(request));
    }
    return latest.report;
  }

  /** The retired files, with those marked that a plan deletes. */
  static List<Piece> marked(List<Piece> retired, MaintenanceReport plan) {
    Set<String> deleted = new HashSet<>();
    plan.paths().forEach(path -> deleted.add(tail(path.toString().replace('\\', '/'))));
    return retired.stream()
        .map(piece -> deleted.contains(tail(piece.file().path())) ? piece.as(Fate.FREED) : piece)
        .toList();
  }

  /** A file's folder and name, which are the same as recorded also in a lake that was moved. */
  private static String tail(String path) {
    return path.substring(path.lastIndexOf('/', path.lastIndexOf('/') - 1) + 1);
  }
}
