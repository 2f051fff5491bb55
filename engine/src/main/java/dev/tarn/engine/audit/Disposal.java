package dev.tarn.engine.audit;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.Lake;
import dev.tarn.engine.lake.LakeTransaction;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.RefChange;
import dev.tarn.engine.table.StagedTable;
import dev.tarn.engine.table.TableName;
import dev.tarn.engine.table.TableVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** Drops staging branches, and keeps reports from piling up. */
record Disposal(Archive archive, Lake lake, Session session) {
  /** Of each pipeline, so many reports are kept whose runs are published or discarded. */
  static final int MOST_CLOSED = 20;

  /** Of each pipeline, so many runs wait. Those that somebody has mended do not count. */
  static final int MOST_WAITING = 100;

  /** The caller holds the dossier's lock. */
  AuditReport discard(Dossier dossier, AuditReport report, String remark) {
    drop(report.branch(), report.tables().stream().map(StagedTable::table).toList());
    return dossier.save(report.with(AuditReport.State.DISCARDED, remark));
  }

  /** Drops a branch from those of the tables that have it, together. */
  void drop(String branch, List<TableName> tables) {
    LakeView view = lake.on(TableVersion.MAIN).view();
    try (LakeTransaction transaction = lake.begin(view, session)) {
      tables.stream()
          .filter(table -> Refs.head(view, table, branch).isPresent())
          .forEach(table -> transaction.change(table, new RefChange.Drop(branch)));
      transaction.commit();
    }
  }

  /** Returns a sentence for each waiting run that had to go. */
  List<String> tidy(String pipeline) {
    List<Dossier> dossiers = archive.dossiers(pipeline);
    List<String> notes = new ArrayList<>();
    if (dossiers.size() <= MOST_CLOSED) {
      return notes;
    }
    LakeView view = lake.view();
    int closed = 0;
    int waiting = 0;
    for (Dossier dossier : dossiers) {
      Optional<AuditReport> report = archive.readable(dossier, view);
      boolean isClosed = report.map(found -> !found.state().isOpen()).orElse(!dossier.hasReport());
      boolean waits = report.filter(found -> waitsUntouched(found, view)).isPresent();
      if (isClosed && ++closed > MOST_CLOSED) {
        dossier
            .tryLock()
            .ifPresent(
                lock -> {
                  lock.close();
                  dossier.delete();
                });
      } else if (waits && ++waiting > MOST_WAITING) {
        String why =
            "%s was discarded, since %s later runs of %s wait too."
                .formatted(dossier.branch(), MOST_WAITING, pipeline);
        dossier
            .tryLock()
            .ifPresent(
                lock -> {
                  try (lock) {
                    notes.add(discard(dossier, report.orElseThrow(), why).remark());
                  }
                });
      }
    }
    return notes;
  }

  private static boolean waitsUntouched(AuditReport report, LakeView view) {
    return report.state().isOpen()
        && report.tables().stream()
            .allMatch(
                table ->
                    Refs.head(view, table.table(), report.branch())
                            .equals(OptionalLong.of(table.snapshot()))
                        && !table.base().equals(OptionalLong.of(table.snapshot())));
  }
}
