package dev.tarn.app.cli;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.query.Result;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Prints one result, whose rows may come a few at a time. */
final class GrowingRows {
  private final Format format;
  private final Consumer<String> lines;
  private final TextTable table;

  GrowingRows(Format format, List<Column> columns, Consumer<String> lines) {
    this.format = format;
    this.lines = lines;
    this.table = new TextTable(columns, lines);
    if (format == Format.CSV) {
      lines.accept(Format.csv(new ArrayList<>(Column.names(columns))));
    }
  }

  void add(Result rows) {
    switch (format) {
      case JSON -> rows.forEachJson(lines);
      case CSV -> rows.forEachText(row -> lines.accept(Format.csv(row)));
      case TABLE -> rows.forEachText(table::add);
    }
  }

  /** Prints the rows that are held back to be measured. */
  void release() {
    if (format == Format.TABLE) {
      table.release();
    }
  }

  void finish() {
    if (format == Format.TABLE) {
      table.finish();
    }
  }
}
