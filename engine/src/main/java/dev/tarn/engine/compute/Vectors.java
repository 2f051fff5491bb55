package dev.tarn.engine.compute;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import dev.tarn.engine.compute.BatchTable.Chunk;
import dev.tarn.engine.data.DataType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.SQLException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * Copies a batch's columns into DuckDB's vectors, laid out as its C interface describes. The
 * driver's own setters take a lock for each cell and an object for each text, so this writes to the
 * buffers behind them.
 */
final class Vectors implements AutoCloseable {
  private static final VarHandle DATA = buffer("data");
  private static final VarHandle VALIDITY = buffer("validity");
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int WIDEST_DECIMAL = 18;

  /** A text is 16 bytes: its length, and then itself or else its start and its address. */
  private static final int LONGEST_INLINE = 12;

  /** Copies of texts outside the heap, where longer ones must lie while DuckDB points at them. */
  private final Map<Texts, MemorySegment> pinned = new ConcurrentHashMap<>();

  private @Nullable Arena arena;

  private record Texts(Chunk chunk, int column) {}

  private static VarHandle buffer(String name) {
    try {
      return MethodHandles.privateLookupIn(DuckDBWritableVector.class, MethodHandles.lookup())
          .findVarHandle(DuckDBWritableVector.class, name, ByteBuffer.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This version of DuckDB's driver keeps its vectors differently", e);
    }
  }

  /** The type that a vector for such a column has. */
  static DataType stored(DataType type) {
    return type instanceof DataType.Decimal(int precision, int scale) && precision < WIDEST_DECIMAL
        ? new DataType.Decimal(WIDEST_DECIMAL, scale)
        : type;
  }

  static DuckDBLogicalType logicalType(DataType type) throws SQLException {
    if (stored(type) instanceof DataType.Decimal(int precision, int scale)
        && precision == WIDEST_DECIMAL) {
      return DuckDBLogicalType.decimal(precision, scale);
    }
    return DuckDBLogicalType.of(
        switch (type) {
          case DataType.Simple.VARCHAR -> DuckDBColumnType.VARCHAR;
          case DataType.Simple.BIGINT -> DuckDBColumnType.BIGINT;
          case DataType.Simple.INTEGER -> DuckDBColumnType.INTEGER;
          case DataType.Simple.DOUBLE -> DuckDBColumnType.DOUBLE;
          case DataType.Simple.DATE -> DuckDBColumnType.DATE;
          case DataType.Simple.TIMESTAMP -> DuckDBColumnType.TIMESTAMP;
          case DataType.Simple.TIMESTAMPTZ -> DuckDBColumnType.TIMESTAMP_WITH_TIME_ZONE;
          default -> throw new IllegalArgumentException("A batch cannot hold " + type.label());
        });
  }

  private static MemorySegment memory(VarHandle buffer, DuckDBWritableVector vector) {
    return MemorySegment.ofBuffer(((ByteBuffer) buffer.get(vector)).duplicate().clear());
  }

  /** Fills a vector with the numbers of a chunk's rows. */
  static void number(Chunk chunk, DuckDBWritableVector vector) {
    memory(VALIDITY, vector).fill((byte) -1);
    MemorySegment out = memory(DATA, vector);
    for (int row = 0; row < chunk.count(); row++) {
      out.setAtIndex(JAVA_LONG_UNALIGNED, row, chunk.first() + row);
    }
  }

  void copy(Chunk chunk, int column, DataType type, DuckDBWritableVector vector) {
    MemorySegment out = memory(DATA, vector);
    long[] numbers = chunk.batch().numbers[column];
    if (type == DataType.Simple.VARCHAR) {
      texts(chunk, column, out);
    } else if (type == DataType.Simple.INTEGER || type == DataType.Simple.DATE) {
      for (int row = 0; row < chunk.count(); row++) {
        out.setAtIndex(JAVA_INT_UNALIGNED, row, (int) numbers[chunk.from() + row]);
      }
    } else {
      MemorySegment.copy(numbers, chunk.from(), out, JAVA_LONG_UNALIGNED, 0, chunk.count());
    }
    validity(chunk, chunk.batch().nulls[column], memory(VALIDITY, vector));
  }

  private static void validity(Chunk chunk, long[] nulls, MemorySegment out) {
    int shift = chunk.from() % Long.SIZE;
    for (int i = 0, word = chunk.from() / Long.SIZE; i * Long.SIZE < chunk.count(); i++, word++) {
      long above = shift == 0 || word + 1 == nulls.length ? 0 : nulls[word + 1] << -shift;
      out.setAtIndex(JAVA_LONG_UNALIGNED, i, ~((nulls[word] >>> shift) | above));
    }
  }

  private void texts(Chunk chunk, int column, MemorySegment out) {
    long[] ends = chunk.batch().numbers[column];
    byte[] bytes = chunk.batch().texts[column];
    int first = chunk.from() == 0 ? 0 : (int) ends[chunk.from() - 1];
    long address = 0;
    for (int row = 0, start = first; row < chunk.count(); row++) {
      int length = (int) ends[chunk.from() + row] - start;
      long tail;
      if (length <= LONGEST_INLINE) {
        tail = word(bytes, start + 4, length - 4);
      } else {
        address = address == 0 ? pin(chunk, column, first) : address;
        tail = address + start - first;
      }
      out.setAtIndex(
          JAVA_LONG_UNALIGNED, 2L * row, length | (word(bytes, start, length) << Integer.SIZE));
      out.setAtIndex(JAVA_LONG_UNALIGNED, 2L * row + 1, tail);
      start += length;
    }
  }

  /** Up to eight bytes, with zeros after them. A batch leaves room to read past its last text. */
  private static long word(byte[] bytes, int at, int length) {
    if (length <= 0) {
      return 0;
    }
    long word = (long) WORD.get(bytes, at);
    return length >= Long.BYTES ? word : word & ((1L << (Byte.SIZE * length)) - 1);
  }

  private long pin(Chunk chunk, int column, int first) {
    int length = (int) chunk.batch().numbers[column][chunk.from() + chunk.count() - 1] - first;
    MemorySegment heap = MemorySegment.ofArray(chunk.batch().texts[column]);
    return pinned
        .computeIfAbsent(
            new Texts(chunk, column),
            _ -> arena().allocateFrom(JAVA_BYTE, heap, JAVA_BYTE, first, length))
        .address();
  }

  @SuppressWarnings("MustBeClosedChecker") // It is closed with this.
  private synchronized Arena arena() {
    arena = arena == null ? Arena.ofShared() : arena;
    return arena;
  }

  @Override
  public synchronized void close() {
    if (arena != null) {
      arena.close();
      arena = null;
    }
  }
}
