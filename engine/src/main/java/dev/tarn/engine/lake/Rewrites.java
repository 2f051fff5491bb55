package dev.tarn.engine.lake;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.lake.compact.Compaction;
import dev.tarn.engine.table.Maintenance;
import java.util.List;

/** Checks requests to rewrite files ahead of time, when the table may be yet to be written. */
public final class Rewrites {
  private Rewrites() {}

  /** Throws if the condition, order or options of a request cannot fit a table of these columns. */
  public static void check(Maintenance request, List<Column> columns, Session session) {
    if (request instanceof Maintenance.Compact compact) {
      compact.where().of(request.table(), columns, session);
      Compaction.check(compact, columns);
    } else if (request instanceof Maintenance.RewriteDeletes deletes) {
      deletes.where().of(request.table(), columns, session);
    }
  }
}
