package dev.tarn.engine.compute;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowFieldNode;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.Schema;

/**
 * A relation whose rows Java supplies in batches, through Arrow's C stream. It can be read once.
 * DuckDB works on the batches in parallel and keeps their order, but cannot tell how many rows will
 * come.
 */
public final class BatchScan implements AutoCloseable {
  /** Never closed, since DuckDB frees each batch when it has done with it. */
  private static final BufferAllocator MEMORY = new RootAllocator();

  private final String name = "batches " + UUID.randomUUID();
  private final ArrowArrayStream stream = ArrowArrayStream.allocateNew(MEMORY);

  /**
   * Makes the relation known to the session.
   *
   * @param batches gives the next batch, or empty at the end. It is called by one thread at a time,
   *     and may fill a batch again at the next call. If it throws, the query fails.
   */
  public BatchScan(Session session, List<Column> columns, Supplier<Optional<ColumnBatch>> batches) {
    Data.exportArrayStream(MEMORY, new Batches(columns, batches), stream);
    session.register(name, stream);
  }

  /** The relation's quoted name. */
  public String sql() {
    return Sql.name(name);
  }

  @Override
  public void close() {
    // A query that began reading has taken the stream over.
    if (stream.snapshot().release != 0) {
      stream.release();
    }
    stream.close();
  }

  private static final class Batches extends ArrowReader {
    private final List<Column> columns;
    private final Supplier<Optional<ColumnBatch>> batches;

    Batches(List<Column> columns, Supplier<Optional<ColumnBatch>> batches) {
      super(MEMORY);
      this.columns = columns;
      this.batches = batches;
    }

    @Override
    protected Schema readSchema() {
      return new Schema(
          columns.stream()
              .map(column -> Field.nullable(column.name(), arrowType(column.type())))
              .toList());
    }

    @Override
    public boolean loadNextBatch() throws IOException {
      prepareLoadNextBatch();
      Optional<ColumnBatch> next = batches.get();
      if (next.isPresent()) {
        List<ArrowFieldNode> nodes = new ArrayList<>();
        List<ArrowBuf> buffers = new ArrayList<>();
        try {
          for (int column = 0; column < columns.size(); column++) {
            nodes.add(validity(next.get(), column, buffers));
            values(next.get(), column, columns.get(column).type(), buffers);
          }
          loadRecordBatch(new ArrowRecordBatch(next.get().rows(), nodes, buffers));
        } finally {
          buffers.forEach(ArrowBuf::close);
        }
      }
      return next.isPresent();
    }

    @Override
    public long bytesRead() {
      return 0;
    }

    @Override
    protected void closeReadSource() {}
  }

  private static ArrowType arrowType(DataType type) {
    return switch (type) {
      case DataType.Simple.VARCHAR -> ArrowType.LargeUtf8.INSTANCE;
      case DataType.Simple.BIGINT -> new ArrowType.Int(Long.SIZE, true);
      case DataType.Simple.INTEGER -> new ArrowType.Int(Integer.SIZE, true);
      case DataType.Simple.DATE -> new ArrowType.Date(DateUnit.DAY);
      case DataType.Simple.TIMESTAMP -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
      case DataType.Decimal(int precision, int scale) when precision <= 18 ->
          new ArrowType.Decimal(precision, scale, 128);
      default -> throw new IllegalArgumentException("A batch cannot hold " + type.label());
    };
  }

  private static ArrowFieldNode validity(ColumnBatch batch, int column, List<ArrowBuf> buffers) {
    int words = Math.ceilDiv(batch.rows(), Long.SIZE);
    MemorySegment bits = allocate(8L * words, buffers);
    int nulls = 0;
    for (int word = 0; word < words; word++) {
      bits.setAtIndex(ValueLayout.JAVA_LONG, word, ~batch.nulls[column][word]);
      nulls += Long.bitCount(batch.nulls[column][word]);
    }
    return new ArrowFieldNode(batch.rows(), nulls);
  }

  private static void values(ColumnBatch batch, int column, DataType type, List<ArrowBuf> buffers) {
    int rows = batch.rows();
    long[] numbers = batch.numbers[column];
    if (type == DataType.Simple.VARCHAR) {
      MemorySegment offsets = allocate(8L * (rows + 1), buffers);
      offsets.set(ValueLayout.JAVA_LONG, 0, 0);
      MemorySegment.copy(numbers, 0, offsets, ValueLayout.JAVA_LONG, 8, rows);
      int length = rows == 0 ? 0 : (int) numbers[rows - 1];
      MemorySegment.copy(
          batch.texts[column], 0, allocate(length, buffers), ValueLayout.JAVA_BYTE, 0, length);
    } else if (type instanceof DataType.Decimal) {
      MemorySegment wide = allocate(16L * rows, buffers);
      for (int row = 0; row < rows; row++) {
        wide.setAtIndex(ValueLayout.JAVA_LONG, 2L * row, numbers[row]);
        wide.setAtIndex(ValueLayout.JAVA_LONG, 2L * row + 1, numbers[row] >> (Long.SIZE - 1));
      }
    } else if (type == DataType.Simple.INTEGER || type == DataType.Simple.DATE) {
      MemorySegment narrow = allocate(4L * rows, buffers);
      for (int row = 0; row < rows; row++) {
        narrow.setAtIndex(ValueLayout.JAVA_INT, row, (int) numbers[row]);
      }
    } else {
      MemorySegment.copy(numbers, 0, allocate(8L * rows, buffers), ValueLayout.JAVA_LONG, 0, rows);
    }
  }

  private static MemorySegment allocate(long bytes, List<ArrowBuf> buffers) {
    ArrowBuf buffer = MEMORY.buffer(Math.max(bytes, Long.BYTES));
    buffers.add(buffer.writerIndex(bytes));
    return MemorySegment.ofAddress(buffer.memoryAddress()).reinterpret(bytes);
  }
}
