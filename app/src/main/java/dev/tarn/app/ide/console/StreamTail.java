package dev.tarn.app.ide.console;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.query.Result;
import dev.tarn.engine.query.Script;
import dev.tarn.engine.travel.TracedRow;
import dev.tarn.engine.travel.TracedRows;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The latest rows of a result that keeps growing. Only the run's thread uses it. */
final class StreamTail {
  static final int MOST_ROWS = 10_000;
  private static final int MOST_CELLS = 200_000;

  private final List<Column> columns;
  private final int undo;
  private final int most;
  private final Deque<TracedRow> latest = new ArrayDeque<>();
  private long count;

  /**
   * The tail at one moment.
   *
   * @param rows the newest first
   * @param count of all rows so far
   */
  record Seen(TracedRows rows, long count) {
    String describe() {
      int kept = rows.rows().size();
      return (kept < count ? "The latest " + Counts.grouped(kept) + " of " : "")
          + Counts.of(count, "row")
          + ", newest first";
    }
  }

  StreamTail(List<Column> given) {
    undo = Column.names(given).indexOf(Script.Streams.UNDO);
    columns = given.stream().filter(column -> !column.name().equals(Script.Streams.UNDO)).toList();
    most = Math.clamp(MOST_CELLS / given.size(), 100, MOST_ROWS);
  }

  Seen add(Result more, long rows) {
    count += rows;
    more.after(Math.max(0, rows - most)).forEachText(this::add);
    return new Seen(new TracedRows(columns, List.copyOf(latest), false), count);
  }

  private void add(List<@Nullable String> row) {
    List<@Nullable String> cells = new ArrayList<>(row);
    boolean isWithdrawn = undo >= 0 && "true".equals(cells.remove(undo));
    latest.addFirst(
        isWithdrawn
            ? new TracedRow(TracedRow.Fate.REMOVED, cells, cells, OptionalLong.empty())
            : TracedRow.kept(cells));
    if (latest.size() > most) {
      latest.removeLast();
    }
  }
}
