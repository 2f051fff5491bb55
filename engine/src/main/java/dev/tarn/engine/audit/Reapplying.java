package dev.tarn.engine.audit;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.LakeView;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.AppendMarks;
import dev.tarn.engine.table.AuditReport;
import dev.tarn.engine.table.SnapshotInfo;
import dev.tarn.engine.table.StagedTable;
import dev.tarn.engine.table.TableWrite;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Refuses to apply a staged write to a target that has moved, where that would do harm. */
final class Reapplying {
  private Reapplying() {}

  static void requireSafe(AuditReport report, StagedTable table, LakeView view, Session session) {
    if (table.mode() == TableWrite.Mode.OVERWRITE) {
      requireOnlyCompacted(report, table, view);
    } else if (table.mode() == TableWrite.Mode.APPEND && !report.again()) {
      requireNotHeld(report, table, view, session);
    }
  }

  private static void requireOnlyCompacted(AuditReport report, StagedTable table, LakeView view) {
    OptionalLong last =
        Refs.line(view, table.table(), Refs.current(view, table.table())).stream()
            .filter(
                snapshot ->
                    !snapshot.operation().equals("replace")
                        || table.base().equals(OptionalLong.of(snapshot.id())))
            .mapToLong(SnapshotInfo::id)
            .findFirst();
    if (!last.equals(table.base())) {
      throw TarnException.failed(
          "%s of %s has changed since the run began%s, and the overwrite would discard that unseen. Run %s again."
              .formatted(
                  report.target(),
                  table.table(),
                  last.isPresent() ? " (snapshot " + last.getAsLong() + ")" : "",
                  report.pipeline()));
    }
  }

  /** A later run of the same inputs may have got through, as after a rule was relaxed. */
  private static void requireNotHeld(
      AuditReport report, StagedTable table, LakeView view, Session session) {
    List<Map<String, String>> own =
        Refs.line(view, table.table(), OptionalLong.of(table.snapshot())).stream()
            .takeWhile(snapshot -> !table.base().equals(OptionalLong.of(snapshot.id())))
            .map(SnapshotInfo::summary)
            .toList();
    List<Map<String, String>> held =
        view.heldAppends(
            table.table(),
            other -> own.stream().anyMatch(summary -> AppendMarks.overlap(summary, other)),
            session);
    if (!held.isEmpty()) {
      throw TarnException.failed(
          "%s already holds these rows, from the same pipeline and inputs, so publishing would double them. Discard %s."
              .formatted(table.table(), report.branch()));
    }
  }
}
