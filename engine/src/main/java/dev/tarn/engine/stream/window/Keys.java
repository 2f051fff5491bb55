package dev.tarn.engine.stream.window;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/**
 * How the {@code by} columns become a {@link Key} and back: small integers as such, else as text.
 */
record Keys(List<Column> by) {
  int size() {
    return by.size();
  }

  /** The columns that hold a key, followed by others. */
  List<Column> columnsAnd(List<Column> others) {
    return Stream.concat(
            IntStream.range(0, size()).mapToObj(i -> new Column("tarn:key " + i, carrier(i))),
            others.stream())
        .toList();
  }

  /** The quoted names of those columns. */
  List<String> names() {
    return Column.names(columnsAnd(List.of())).stream().map(Sql::name).toList();
  }

  /** SQL for those columns' values, of columns that have these names and the input's types. */
  List<String> encoded(List<String> values) {
    return IntStream.range(0, size())
        .mapToObj(
            i -> {
              // Adding zero makes one key of the two zeros.
              String zero = Totals.isFloat(by.get(i).type()) ? " + 0" : "";
              return "CAST(%s%s AS %s)".formatted(values.get(i), zero, carrier(i).sql());
            })
        .toList();
  }

  /** Select items that make the input's columns of them again. */
  List<String> decoded() {
    List<String> names = names();
    return IntStream.range(0, size())
        .mapToObj(
            i ->
                "CAST(%s AS %s) AS %s"
                    .formatted(names.get(i), by.get(i).type().sql(), Sql.name(by.get(i).name())))
        .toList();
  }

  /** Reads the keys in a chunk's first columns. */
  Key[] read(DuckDBDataChunkReader chunk) {
    @Nullable Object[][] parts = new Object[(int) chunk.rowCount()][size()];
    for (int i = 0; i < size(); i++) {
      DuckDBReadableVector vector = chunk.vector(i);
      boolean isNumber = carrier(i) == DataType.Simple.BIGINT;
      for (int row = 0; row < parts.length; row++) {
        if (!vector.isNull(row)) {
          parts[row][i] = isNumber ? (Object) vector.getLong(row) : vector.getString(row);
        }
      }
    }
    return Arrays.stream(parts).map(Key::new).toArray(Key[]::new);
  }

  /** What must stay the same for saved keys to mean the same. */
  String layout() {
    return by.stream()
        .map(column -> Totals.fitsLong(column.type()) ? "integer" : column.type().label())
        .collect(joining(", "));
  }

  private DataType carrier(int part) {
    return Totals.fitsLong(by.get(part).type()) ? DataType.Simple.BIGINT : DataType.Simple.VARCHAR;
  }
}
