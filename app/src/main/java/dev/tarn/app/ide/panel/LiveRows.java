package dev.tarn.app.ide.panel;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.flow.EdgeKind;
import dev.tarn.engine.trace.Figures;
import dev.tarn.engine.trace.Passage;
import dev.tarn.engine.trace.StreamState.Seen;
import dev.tarn.engine.trace.StreamState.Tail;
import dev.tarn.engine.travel.TracedRow;
import dev.tarn.engine.travel.TracedRows;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The rows that a run has recorded of one output, for the grid. */
record LiveRows(Tail tail, ZoneId zone) {
  /** The column that says when each pane fired. */
  static final String PANE = "(pane)";

  /** The newest first, each after its step, and before its event time. */
  TracedRows changes() {
    boolean hasPanes = tail.rows().stream().anyMatch(seen -> seen.row().pane().isPresent());
    List<Column> columns = new ArrayList<>(List.of(new Column("(step)", DataType.Simple.BIGINT)));
    if (hasPanes) {
      columns.add(new Column(PANE, DataType.Simple.VARCHAR));
    }
    columns.addAll(tail.columns());
    columns.add(new Column("(event time)", DataType.Simple.TIMESTAMP));
    return new TracedRows(
        columns,
        tail.rows().reversed().stream().map(seen -> change(seen, hasPanes)).toList(),
        false);
  }

  /** Whether the changes add up to a table, and all of them are known. */
  boolean hasTable() {
    return tail.kind() == EdgeKind.CHANGING && tail.isWhole();
  }

  /** The rows that stand. */
  TracedRows table() {
    Map<TracedRow, Integer> standing = new LinkedHashMap<>();
    for (Seen seen : tail.rows()) {
      standing.merge(TracedRow.kept(seen.row().cells()), seen.row().sign(), Integer::sum);
    }
    List<TracedRow> rows = new ArrayList<>();
    standing.forEach((row, times) -> rows.addAll(Collections.nCopies(Math.max(0, times), row)));
    return new TracedRows(tail.columns(), rows, false);
  }

  String describe() {
    String all = Counts.of(tail.count(), "row");
    return tail.rows().size() == tail.count()
        ? all + ", newest first"
        : Counts.grouped(tail.rows().size()) + " recent samples of " + all;
  }

  private TracedRow change(Seen seen, boolean hasPanes) {
    Passage.Row row = seen.row();
    List<@Nullable String> cells = new ArrayList<>();
    cells.add(Long.toString(seen.step()));
    if (hasPanes) {
      cells.add(
          row.timing()
              .map(timing -> timing.name().toLowerCase(Locale.ROOT).replace('_', '-'))
              .orElse(""));
    }
    cells.addAll(row.cells());
    cells.add(Figures.timeText(row.time(), zone));
    TracedRow.Fate fate =
        row.sign() < 0
            ? TracedRow.Fate.REMOVED
            : tail.kind() == EdgeKind.CHANGING ? TracedRow.Fate.ADDED : TracedRow.Fate.KEPT;
    return new TracedRow(fate, cells, cells, OptionalLong.empty());
  }
}
