package dev.tarn.engine.travel;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Rows;
import java.util.List;

/**
 * The first rows of a history.
 *
 * @param more whether there are rows beyond these
 */
public record TracedRows(List<Column> columns, List<TracedRow> rows, boolean more) {
  public static TracedRows of(Rows rows) {
    return new TracedRows(
        rows.columns(), rows.values().stream().map(TracedRow::kept).toList(), rows.more());
  }

  /** The first {@code limit} of some rows. */
  static TracedRows first(List<Column> columns, List<TracedRow> rows, int limit) {
    return new TracedRows(
        columns, rows.subList(0, Math.min(limit, rows.size())), rows.size() > limit);
  }

  /** The rows as they are after their changes, or were before their removal. */
  public Rows plain() {
    return new Rows(columns, rows.stream().map(TracedRow::values).toList(), more);
  }
}
