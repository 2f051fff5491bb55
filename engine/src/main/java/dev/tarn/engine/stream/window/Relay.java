package dev.tarn.engine.stream.window;

import dev.tarn.engine.compute.BatchTable;
import dev.tarn.engine.compute.ColumnBatch;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Workbench;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Hands what Java knows to DuckDB, as a relation that holds until the step ends. */
final class Relay {
  private Relay() {}

  /** {@code bigint} columns. */
  static List<Column> numbers(String... names) {
    return Stream.of(names).map(name -> new Column(name, DataType.Simple.BIGINT)).toList();
  }

  /** A query for the rows that {@code filler} puts into a batch. */
  static String rows(Workbench bench, List<Column> columns, Consumer<ColumnBatch> filler) {
    ColumnBatch batch = new ColumnBatch(columns.size());
    filler.accept(batch);
    BatchTable table = new BatchTable(bench.session(), columns);
    bench.atEndOfStep(table::close);
    table.add(batch, 0, batch.rows());
    return "SELECT " + Sql.names(Column.names(columns)) + " FROM " + table.sql();
  }

  /** A query for some numbers. */
  static String rows(Workbench bench, Longs numbers) {
    return rows(
        bench,
        numbers("number"),
        batch -> numbers.stream().forEach(number -> row(batch, 0, number)));
  }

  /** Sets a row's last cells, from a column on, and ends it. */
  static void row(ColumnBatch batch, int column, long... numbers) {
    for (int i = 0; i < numbers.length; i++) {
      batch.setNumber(column + i, numbers[i]);
    }
    batch.endRow();
  }
}
