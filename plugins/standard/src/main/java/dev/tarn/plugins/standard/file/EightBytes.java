package dev.tarn.plugins.standard.file;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.stream.LongStream;

/**
 * Looks at eight bytes of ASCII at once, as one number. Tests give marks: the top bit of each byte
 * that passes, which is right up to the first one.
 */
final class EightBytes {
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long TOPS = 0x8080808080808080L;
  private static final long[] POWERS =
      LongStream.iterate(1, power -> power * 10).limit(19).toArray();

  private EightBytes() {}

  static long at(byte[] bytes, int position) {
    return (long) WORD.get(bytes, position);
  }

  static long equalTo(long word, int value) {
    return below(word ^ (value * ONES), 1);
  }

  static long below(long word, int value) {
    return (word - value * ONES) & ~word & TOPS;
  }

  private static long notDigits(long word) {
    return ((word + (0x7F - '9') * ONES) | (word - '0' * ONES)) & TOPS;
  }

  /** The number of bytes before the first mark; eight if there is none. */
  static int firstOf(long marks) {
    return Long.numberOfTrailingZeros(marks) >>> 3;
  }

  static int afterDigits(byte[] bytes, int start) {
    int position = start;
    long marks;
    do {
      marks = notDigits(at(bytes, position));
      position += firstOf(marks);
    } while (marks == 0);
    return position;
  }

  /** The value of a run of at most 18 digits. */
  static long number(byte[] bytes, int from, int to) {
    long value = 0;
    for (int position = from; position < to; position += Long.BYTES) {
      int count = Math.min(Long.BYTES, to - position);
      long digits = (at(bytes, position) << (Long.SIZE - Byte.SIZE * count)) & (0x0F * ONES);
      long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
      long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
      value = value * POWERS[count] + ((fours * 10_000 + (fours >>> 32)) & 0xFFFFFFFFL);
    }
    return value;
  }

  static long tenTo(int power) {
    return POWERS[power];
  }
}
