package dev.tarn.engine.lake.upkeep;

import dev.tarn.engine.data.Counts;
import dev.tarn.engine.lake.io.TableIO;
import dev.tarn.engine.lake.scan.HeldAppends;
import dev.tarn.engine.lake.scan.Manifests;
import dev.tarn.engine.lake.write.Chore;
import dev.tarn.engine.lake.write.Draft;
import dev.tarn.engine.lake.write.PendingTable;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.Maintenance;
import dev.tarn.engine.table.MaintenanceReport;
import dev.tarn.engine.table.MaintenanceReport.Amount;
import dev.tarn.engine.table.MaintenanceReport.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;

/** Forgets the snapshots that {@link Retention} lets go, and deletes what only they reach. */
public final class Expiry implements Chore {
  private final Maintenance.Expire request;
  private final PendingTable table;
  private final Sweep sweep;
  private String aside = "";

  public Expiry(Maintenance.Expire request, PendingTable table, Sweep sweep) {
    this.request = request;
    this.table = table;
    this.sweep = sweep;
  }

  @Override
  public MaintenanceReport plan() {
    return survey(unused(), "Would expire", "delete");
  }

  @Override
  public MaintenanceReport stage(Map<String, String> summary, DoubleConsumer progress) {
    Retention planned = unused();
    MaintenanceReport report = survey(planned, "Expired", "deleted");
    table.stage(
        draft -> {
          TableMetadata after = due(draft).within(planned).apply(draft.metadata());
          draft.set(
              new HeldAppends(draft.table().orElseThrow(), table.scanner(), table.session())
                  .rememberIn(after));
        });
    sweep.deleteAfterCommit();
    return report;
  }

  private Retention due(Draft draft) {
    requireCollectable(draft);
    return Retention.of(request, draft.metadata(), draft.io());
  }

  /** What is due, but for the snapshots that a running job may need. */
  private Retention unused() {
    Retention due = due(table.draft());
    Retention unused =
        sweep
            .oldestJob()
            .flatMap(began -> table.draft().latest().map(latest -> InUse.since(began, latest)))
            .map(due::without)
            .orElse(due);
    int inUse = due.snapshots().size() - unused.snapshots().size();
    aside =
        inUse == 0
            ? ""
            : " A running job may still need %s, left for next time."
                .formatted(Counts.of(inUse, "old snapshot"));
    return unused;
  }

  /** Refuses a table whose files are not Tarn's to delete. */
  static void requireCollectable(Draft draft) {
    if (!Retention.isCollectable(draft.metadata())) {
      throw TarnException.invalid(
          "%s has %s = false, which says that others use its files. Unset that property first."
              .formatted(draft.name(), TableProperties.GC_ENABLED));
    }
  }

  private MaintenanceReport survey(Retention retention, String expire, String delete) {
    TableMetadata before = table.draft().metadata();
    if (retention.snapshots().isEmpty() && retention.refs().isEmpty()) {
      return MaintenanceReport.nothing(
          "%s has no snapshot to expire.%s"
              .formatted(
                  table.name(),
                  aside.isEmpty() ? " Each is recent, or is kept by a branch or tag." : aside));
    }
    TableIO io = table.draft().io();
    TableMetadata after = retention.apply(before);
    propose(retention.snapshots(), before, after, io);
    sweep.spare(after, io);
    sweep.spareTables(name -> !name.equals(table.name()));
    Map<Kind, Amount> files = sweep.amounts();
    return new MaintenanceReport(
        "%s %s of the %s of %s%s, and %s %s.%s"
            .formatted(
                expire,
                Counts.grouped(retention.snapshots().size()),
                Counts.of(before.snapshots().size(), "snapshot"),
                table.name(),
                retention.refs().isEmpty()
                    ? ""
                    : " and its outlived ref"
                        + (retention.refs().size() == 1 ? " " : "s ")
                        + String.join(", ", new TreeSet<>(retention.refs())),
                delete,
                Amount.total(files.values()).describe("file"),
                aside),
        files,
        Map.of(),
        List.copyOf(retention.snapshots()),
        sweep.paths());
  }

  private void propose(Set<Long> expired, TableMetadata before, TableMetadata after, TableIO io) {
    Set<String> known = new HashSet<>();
    after
        .snapshots()
        .forEach(kept -> Manifests.of(kept, io).forEach(file -> known.add(file.path())));
    Sweep.statistics(before).forEach(file -> propose(file, Kind.STATISTICS, io));
    for (long id : expired) {
      Snapshot snapshot = before.snapshot(id);
      Optional.ofNullable(snapshot.manifestListLocation())
          .ifPresent(list -> propose(list, Kind.MANIFEST_LIST, io));
      for (ManifestFile manifest : ifReadable(() -> Manifests.of(snapshot, io))) {
        if (known.add(manifest.path())) {
          table.session().cancellation().check();
          propose(manifest.path(), Kind.MANIFEST, io);
          ifReadable(() -> Manifests.outline(manifest, before, io))
              .forEach(file -> propose(file.location(), kind(file), io));
        }
      }
    }
  }

  private void propose(String recorded, Kind kind, TableIO io) {
    io.own(recorded).ifPresent(file -> sweep.propose(file, kind));
  }

  /** Expiry is the way to be rid of a damaged snapshot. What that alone listed become orphans. */
  private static <T> List<T> ifReadable(Supplier<List<T>> contents) {
    try {
      return contents.get();
    } catch (TarnException damaged) {
      return List.of();
    }
  }

  private static Kind kind(ContentFile<?> file) {
    if (file.content() == FileContent.DATA) {
      return Kind.DATA;
    }
    return file.content() == FileContent.POSITION_DELETES
        ? Kind.POSITION_DELETES
        : Kind.EQUALITY_DELETES;
  }
}
