package dev.tarn.app.cli;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Counts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Rows in aligned columns. The first rows set the widths, so that any number can stream through.
 */
final class TextTable {
  private static final int ROWS_MEASURED = 1000;

  /** A longer value is printed whole, but does not widen its column for the other rows. */
  private static final int MOST_WIDTH = 60;

  private final List<Column> columns;
  private final Consumer<String> lines;
  private final List<List<String>> waiting = new ArrayList<>();
  private final int[] widths;
  private long rows;

  TextTable(List<Column> columns, Consumer<String> lines) {
    this.columns = columns;
    this.lines = lines;
    widths = new int[columns.size()];
    hold(columns.stream().map(column -> Cells.printable(column.name())).toList());
    hold(columns.stream().map(column -> Cells.printable(column.type().label())).toList());
  }

  void add(List<@Nullable String> row) {
    List<String> cells = new ArrayList<>(row.size());
    for (String cell : row) {
      cells.add(cell == null ? "null" : Cells.printable(cell));
    }
    if (++rows <= ROWS_MEASURED && !waiting.isEmpty()) {
      hold(cells);
    } else {
      release();
      print(cells);
    }
  }

  void finish() {
    finish(Counts.of(rows, "row"));
  }

  /** Ends with other words than the number of rows. */
  void finish(String total) {
    release();
    lines.accept("(" + total + ")");
  }

  private void hold(List<String> cells) {
    waiting.add(cells);
    Arrays.setAll(
        widths, i -> Math.max(widths[i], Math.min(MOST_WIDTH, Cells.width(cells.get(i)))));
  }

  /** Prints the rows that are held back to be measured. */
  void release() {
    if (!waiting.isEmpty()) {
      waiting.add(2, Arrays.stream(widths).mapToObj("─"::repeat).toList());
      waiting.forEach(this::print);
      waiting.clear();
    }
  }

  private void print(List<String> cells) {
    StringJoiner line = new StringJoiner("  ");
    for (int i = 0; i < widths.length; i++) {
      String padding = " ".repeat(Math.max(0, widths[i] - Cells.width(cells.get(i))));
      line.add(
          columns.get(i).type().isNumber()
              ? padding + cells.get(i)
              : cells.get(i) + (i == widths.length - 1 ? "" : padding));
    }
    lines.accept(line.toString());
  }
}
