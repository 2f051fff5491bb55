package dev.tarn.engine.compute;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;

/**
 * Rows in {@link ColumnBatch}es as a relation that queries may read any number of times, on all
 * cores. A scan copies only the columns that it uses, and setting one up takes no statement. The
 * batches must not change until it is closed, and no query may still run then.
 */
public final class BatchTable implements AutoCloseable {
  /** The quoted name of a last column, which numbers the rows from 0. */
  public static final String ROW = Sql.name("tarn:row");

  private static final String FUNCTION = "tarn_batches";
  private static final int CHUNK_ROWS = 2048;

  /** Fewer chunks than this are not worth another thread. */
  private static final int CHUNKS_A_THREAD = 16;

  /** A table function's arguments are plain values, so a query names its table by a key. */
  private static final Map<String, BatchTable> OPEN = new ConcurrentHashMap<>();

  private final String key = UUID.randomUUID().toString();
  private final List<Column> columns;
  private final List<Chunk> chunks = new ArrayList<>();
  private final Vectors vectors = new Vectors();
  private long rows;

  /** Some of a batch's rows, the first of which has the number {@code first}. */
  record Chunk(ColumnBatch batch, int from, int count, long first) {}

  /**
   * Starts with no rows. Besides the types that a batch names, a column may be a TIMESTAMPTZ in
   * microseconds, or a DOUBLE as its bits.
   */
  public BatchTable(Session session, List<Column> columns) {
    this.columns = List.copyOf(columns);
    session.installScan(FUNCTION, new Scanner());
    OPEN.put(key, this);
  }

  /** Adds a range of a batch's rows, before the table is first read. */
  public void add(ColumnBatch batch, int from, int to) {
    for (int start = from; start < to; start += CHUNK_ROWS) {
      int count = Math.min(CHUNK_ROWS, to - start);
      chunks.add(new Chunk(batch, start, count, rows));
      rows += count;
    }
  }

  public long rows() {
    return rows;
  }

  /** The relation, to stand after FROM: its columns and then {@link #ROW}. */
  public String sql() {
    String scan = FUNCTION + "(" + Sql.text(key) + ")";
    StringJoiner narrowed = new StringJoiner(", ", "(SELECT * REPLACE (", ") FROM " + scan + ")");
    for (Column column : columns) {
      if (!column.type().equals(Vectors.stored(column.type()))) {
        narrowed.add(Sql.casts(List.of(column)));
      }
    }
    return narrowed.setEmptyValue(scan).toString();
  }

  @Override
  public void close() {
    OPEN.remove(key);
    vectors.close();
  }

  /** One run of a scan. {@code used} are the columns that the query reads. */
  private record Pass(BatchTable table, List<Integer> used, AtomicInteger next) {}

  private static final class Scanner implements DuckDBTableFunction<BatchTable, Pass, Object> {
    @Override
    public BatchTable bind(DuckDBTableFunctionBindInfo info) throws SQLException {
      BatchTable table = requireNonNull(OPEN.get(info.getParameter(0).getString()));
      for (Column column : table.columns) {
        try (DuckDBLogicalType type = Vectors.logicalType(column.type())) {
          info.addResultColumn(column.name(), type);
        }
      }
      info.addResultColumn("tarn:row", Long.class);
      info.setCardinality(table.rows, true);
      return table;
    }

    @Override
    public Pass init(DuckDBTableFunctionInitInfo info) {
      BatchTable table = info.getBindData();
      info.setMaxThreads(1 + table.chunks.size() / CHUNKS_A_THREAD);
      List<Integer> used =
          IntStream.range(0, (int) info.getColumnCount())
              .mapToObj(column -> (int) info.getColumnIndex(column))
              .toList();
      return new Pass(table, used, new AtomicInteger());
    }

    @Override
    public long apply(DuckDBTableFunctionCallInfo info, DuckDBDataChunkWriter out) {
      Pass pass = info.getInitData();
      BatchTable table = pass.table();
      int next = pass.next().getAndIncrement();
      if (next >= table.chunks.size()) {
        return 0;
      }
      Chunk chunk = table.chunks.get(next);
      for (int i = 0; i < pass.used().size(); i++) {
        int column = pass.used().get(i);
        if (column == table.columns.size()) {
          Vectors.number(chunk, out.vector(i));
        } else {
          DataType type = table.columns.get(column).type();
          table.vectors.copy(chunk, column, type, out.vector(i));
        }
      }
      return chunk.count();
    }
  }
}
