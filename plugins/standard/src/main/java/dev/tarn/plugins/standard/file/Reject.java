package dev.tarn.plugins.standard.file;

import dev.tarn.engine.compute.ColumnBatch;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType.Simple;
import dev.tarn.engine.problem.TarnException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row that cannot be read.
 *
 * @param column the column at fault; null if it is the row as a whole
 * @param value that column's value; null if it is the row as a whole
 * @param cause sentences that name the fault and the remedy
 * @param text the row as the file has it
 */
record Reject(
    String file,
    long line,
    @Nullable String column,
    @Nullable String value,
    String cause,
    String text)
    implements Entry {
  static final List<Column> COLUMNS =
      List.of(
          new Column("file", Simple.VARCHAR),
          new Column("line", Simple.BIGINT),
          new Column("column", Simple.VARCHAR),
          new Column("value", Simple.VARCHAR),
          new Column("cause", Simple.VARCHAR),
          new Column("text", Simple.VARCHAR));

  private static final int LONGEST_QUOTE = 80;

  static Reject ofRow(String file, long line, String cause, String text) {
    return new Reject(file, line, null, null, cause, text);
  }

  static Reject ofValue(Entry.Row row, String column, Value value, Misfit misfit, String text) {
    return new Reject(row.file(), row.line(), column, value.text(), misfit.getMessage(), text);
  }

  /** A cell for each of {@link #COLUMNS}. */
  @Nullable String[] cells() {
    return new @Nullable String[] {file, Long.toString(line), column, value, cause, text};
  }

  /** Adds it as a row to a batch with the {@link #COLUMNS}. */
  void addTo(ColumnBatch batch) {
    @Nullable String[] cells = cells();
    for (int column = 0; column < cells.length; column++) {
      if (COLUMNS.get(column).type() == Simple.BIGINT) {
        batch.setNumber(column, line);
      } else {
        PlainCells.setText(batch, column, cells[column]);
      }
    }
    batch.endRow();
  }

  /** What stops a run in which nothing takes the rejects. */
  TarnException failure() {
    return TarnException.failed(
        describe() + " To go on without such rows, connect the rejects port.");
  }

  String describe() {
    return "%s, line %s%s: %s. %s"
        .formatted(
            file,
            line,
            column == null ? "" : ", column " + column,
            quote(value == null ? text : value),
            cause);
  }

  /** A piece of a file, short enough for a message. */
  static String quote(String text) {
    String line = text.lines().findFirst().orElse("");
    String start = line.substring(0, Math.min(line.length(), LONGEST_QUOTE));
    return '"' + start + (start.length() < text.length() ? "…\"" : "\"");
  }
}
