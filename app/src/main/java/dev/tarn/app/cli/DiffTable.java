package dev.tarn.app.cli;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.table.RowKey;
import dev.tarn.engine.travel.Tally;
import dev.tarn.engine.travel.TracedRow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Prints changed rows for people: a sign before each, and {@code old → new} in changed cells. */
final class DiffTable {
  private final TextTable table;
  private Tally tally = Tally.NONE;

  DiffTable(List<Column> columns, Consumer<String> lines) {
    List<Column> all = new ArrayList<>(columns);
    all.addFirst(new Column("", new DataType.Other("")));
    table = new TextTable(all, lines);
  }

  void add(TracedRow row) {
    List<@Nullable String> cells = new ArrayList<>(List.of(row.fate().sign()));
    cells.addAll(row.withOld());
    table.add(cells);
    tally = tally.plus(row.fate(), 1);
  }

  void finish(RowKey key) {
    table.finish(
        tally.describe()
            + (key.columns().isEmpty()
                ? "; to see updates, name a key with --key"
                : "; paired by " + Cells.printable(key.describe())));
  }
}
