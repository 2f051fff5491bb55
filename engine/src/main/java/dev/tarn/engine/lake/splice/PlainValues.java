package dev.tarn.engine.lake.splice;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * Drops values of one column from Parquet's plain encoding, and finds the bounds of those that
 * stay.
 */
final class PlainValues {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Longer bounds would swell the footer, and are left out. */
  private static final int MOST_BOUND_BYTES = 4096;

  private final Type type;

  /** Of one value, in bytes; 0 if each has its length before it. */
  private final int width;

  private final boolean hasSign;
  private byte @Nullable [] least;
  private byte @Nullable [] greatest;

  PlainValues(SchemaElement column) {
    LogicalType logical = column.getLogicalType();
    this.type = requireNonNull(column.getType());
    this.hasSign = logical != null && logical.isSetDECIMAL();
    this.width =
        switch (type) {
          case BOOLEAN -> 1;
          case INT32, FLOAT -> Integer.BYTES;
          case INT64, DOUBLE -> Long.BYTES;
          case FIXED_LEN_BYTE_ARRAY -> column.getType_length();
          case BYTE_ARRAY -> 0;
          case INT96 -> throw new IllegalArgumentException("DuckDB writes no INT96");
        };
  }

  /**
   * The {@code count} values from {@code start} on, without those whose numbers are {@code dead}.
   */
  byte[] without(byte[] page, int start, int count, BitSet dead) {
    int left = count - dead.cardinality();
    if (type == Type.BOOLEAN) {
      return bits(BitSet.valueOf(Arrays.copyOfRange(page, start, page.length)), count, dead, left);
    }
    byte[] kept = new byte[width > 0 ? left * width : page.length - start];
    int length = 0;
    int at = start;
    for (int value = 0; value < count; ) {
      int nextDead = dead.nextSetBit(value);
      int end = nextDead < 0 ? count : nextDead;
      int after = skip(page, at, end - value);
      System.arraycopy(page, at, kept, length, after - at);
      length += after - at;
      value = Math.min(count, dead.nextClearBit(end));
      at = skip(page, after, value - end);
    }
    if (left > 0) {
      bound(kept, length);
    }
    return length == kept.length ? kept : Arrays.copyOf(kept, length);
  }

  /** The bounds of all values that have stayed. */
  Statistics bounds() {
    Statistics statistics = new Statistics();
    if (least != null
        && greatest != null
        && Math.max(least.length, greatest.length) <= MOST_BOUND_BYTES) {
      statistics
          .setMin_value(least)
          .setMax_value(greatest)
          .setIs_min_value_exact(true)
          .setIs_max_value_exact(true);
    }
    return statistics;
  }

  private byte[] bits(BitSet values, int count, BitSet dead, int left) {
    BitSet kept = new BitSet();
    for (int value = dead.nextClearBit(0), next = 0;
        value < count;
        value = dead.nextClearBit(value + 1)) {
      kept.set(next++, values.get(value));
    }
    if (left > 0) {
      bound(
          new byte[] {(byte) (kept.cardinality() == left ? 1 : 0), (byte) (kept.isEmpty() ? 0 : 1)},
          2);
    }
    return Arrays.copyOf(kept.toByteArray(), Math.ceilDiv(left, Byte.SIZE));
  }

  private int skip(byte[] page, int start, int values) {
    int at = start + values * width;
    for (int i = 0; width == 0 && i < values; i++) {
      at += Integer.BYTES + (int) INTS.get(page, at);
    }
    return at;
  }

  private void bound(byte[] values, int length) {
    int low = 0;
    int high = 0;
    if (type == Type.INT64) {
      long lowest = Long.MAX_VALUE;
      long highest = Long.MIN_VALUE;
      for (int at = 0; at < length; at += Long.BYTES) {
        long value = (long) LONGS.get(values, at);
        if (value <= lowest) {
          lowest = value;
          low = at;
        }
        if (value >= highest) {
          highest = value;
          high = at;
        }
      }
    } else {
      for (int at = 0; at < length; at = skip(values, at, 1)) {
        low = compare(values, at, low) < 0 ? at : low;
        high = compare(values, at, high) > 0 ? at : high;
      }
    }
    byte[] lower = value(values, low);
    byte[] upper = value(values, high);
    least =
        least == null || compare(lower, 0, lower.length, least, 0, least.length) < 0
            ? lower
            : least;
    greatest =
        greatest == null || compare(upper, 0, upper.length, greatest, 0, greatest.length) > 0
            ? upper
            : greatest;
  }

  private byte[] value(byte[] values, int at) {
    return Arrays.copyOfRange(values, first(at), skip(values, at, 1));
  }

  private int first(int at) {
    return width == 0 ? at + Integer.BYTES : at;
  }

  private int compare(byte[] values, int one, int other) {
    return compare(
        values, first(one), skip(values, one, 1), values, first(other), skip(values, other, 1));
  }

  private int compare(byte[] a, int aStart, int aEnd, byte[] b, int bStart, int bEnd) {
    return switch (type) {
      case INT32 -> Integer.compare((int) INTS.get(a, aStart), (int) INTS.get(b, bStart));
      case INT64 -> Long.compare((long) LONGS.get(a, aStart), (long) LONGS.get(b, bStart));
      case FLOAT ->
          Float.compare(
              Float.intBitsToFloat((int) INTS.get(a, aStart)),
              Float.intBitsToFloat((int) INTS.get(b, bStart)));
      case DOUBLE ->
          Double.compare(
              Double.longBitsToDouble((long) LONGS.get(a, aStart)),
              Double.longBitsToDouble((long) LONGS.get(b, bStart)));
      case BOOLEAN, INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
          hasSign && a[aStart] != b[bStart]
              ? Byte.compare(a[aStart], b[bStart])
              : Arrays.compareUnsigned(a, aStart, aEnd, b, bStart, bEnd);
    };
  }
}
