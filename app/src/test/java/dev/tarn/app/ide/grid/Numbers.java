package dev.tarn.app.ide.grid;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.RowRequest;
import dev.tarn.engine.data.Rows;
import dev.tarn.engine.problem.Cancellation;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** A relation whose cell in row r and column c, both from 0, is "r:c". */
final class Numbers implements BiFunction<RowRequest, Cancellation, Rows> {
  final List<RowRequest> requests = new CopyOnWriteArrayList<>();
  final List<Column> columns;
  private final int rows;

  Numbers(int rows, int width) {
    this.rows = rows;
    columns =
        IntStream.range(0, width)
            .mapToObj(index -> new Column("c" + index, DataType.Simple.VARCHAR))
            .toList();
  }

  @Override
  public Rows apply(RowRequest request, Cancellation cancellation) {
    requests.add(request);
    boolean descending = request.sort().filter(RowRequest.Sort::descending).isPresent();
    return new Rows(
        columns,
        IntStream.range(0, Math.min(rows, request.limit()))
            .mapToObj(row -> row(descending ? rows - 1 - row : row))
            .toList(),
        rows > request.limit());
  }

  private List<String> row(int row) {
    return IntStream.range(0, columns.size()).mapToObj(column -> row + ":" + column).toList();
  }
}
