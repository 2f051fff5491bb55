package dev.tarn.plugins.standard.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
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

  /**
   * The end of a run of digits, or of its first 24. These methods have no loops, which cost more.
   */
  static int afterDigits(byte[] bytes, int start) {
    int end = start + firstOf(notDigits(at(bytes, start)));
    if (end == start + 8) {
      end += firstOf(notDigits(at(bytes, end)));
      if (end == start + 16) {
        end += firstOf(notDigits(at(bytes, end)));
      }
    }
    return end;
  }

  /** The value of a run of 1 to 18 digits. */
  static long number(byte[] bytes, int from, int to) {
    if (to - from <= 8) {
      return upToEight(bytes, from, to);
    }
    long low = upToEight(bytes, to - 8, to);
    return to - from <= 16
        ? upToEight(bytes, from, to - 8) * POWERS[8] + low
        : upToEight(bytes, from, to - 16) * POWERS[16]
            + upToEight(bytes, to - 16, to - 8) * POWERS[8]
            + low;
  }

  private static long upToEight(byte[] bytes, int from, int to) {
    long digits = (at(bytes, from) << (Long.SIZE - Byte.SIZE * (to - from))) & (0x0F * ONES);
    long pairs = (digits * 10 + (digits >>> 8)) & 0x00FF00FF00FF00FFL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000FFFF0000FFFFL;
    return (int) fours * 10_000L + (fours >>> 32);
  }

  /** Whether bytes are valid UTF-8, which is quickly seen as long as they are ASCII. */
  static boolean isUtf8(byte[] bytes, int from, int to) {
    int at = from;
    while (at + Long.BYTES <= to && (at(bytes, at) & TOPS) == 0) {
      at += Long.BYTES;
    }
    if (at >= to) {
      return true;
    }
    CharsetDecoder decoder = UTF_8.newDecoder();
    ByteBuffer text = ByteBuffer.wrap(bytes, at, to - at);
    CharBuffer ignored = CharBuffer.allocate(Math.min(to - at + 1, 1 << 12));
    CoderResult result;
    do {
      result = decoder.decode(text, ignored.clear(), true);
    } while (result.isOverflow());
    return !result.isError();
  }

  static long tenTo(int power) {
    return POWERS[power];
  }
}
