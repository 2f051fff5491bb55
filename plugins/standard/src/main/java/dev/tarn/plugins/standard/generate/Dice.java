package dev.tarn.plugins.standard.generate;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Sql;
import java.util.stream.Stream;

/**
 * Random numbers for a row, in SQL and in Java alike. They take only arithmetic on whole numbers,
 * so they are the same on every machine and in every version of DuckDB. Each die is independent of
 * the others.
 */
record Dice(long seed) {
  private static final long MASK = 0xFFFF_FFFFL;
  private static final long FACTOR = 0x45D9_F3BL;

  /** A query for some rows' numbers, as {@code n}, and for what their dice are made of. */
  String numbers(long from, long to, String condition) {
    return """
    SELECT n, xor(h, h >> 16) AS h FROM (
      SELECT n, ((xor(h, h >> 15) + (n >> 32) + %d) & %d) * %d & %2$d AS h FROM (
        SELECT n, xor(n & %2$d, %d) * %3$d & %2$d AS h FROM range(%d, %d) AS numbers(n) WHERE %s))\
    """
        .formatted(salt(-1), MASK, FACTOR, salt(-2), from, to, condition);
  }

  /** SQL over {@link #numbers} for a number from 0 to below {@code bound}, which is below 2^47. */
  String below(int die, Object bound) {
    String half = "(xor(h, %d) * %d & %d)".formatted(salt(die), FACTOR, MASK);
    String roll = "(xor(%1$s, %1$s >> 16) * %2$d & %3$d)".formatted(half, FACTOR, MASK);
    return bound instanceof Number small && small.longValue() <= Integer.MAX_VALUE
        ? "(%s * %s >> 32)".formatted(roll, bound)
        : "((%1$s >> 16) * (%2$s) + ((%1$s & 65535) * (%2$s) >> 16) >> 16)".formatted(roll, bound);
  }

  /** What {@link #below(int, Object)} gives in row {@code n}. */
  long below(int die, long bound, long n) {
    long h = (((n & MASK) ^ salt(-2)) * FACTOR) & MASK;
    h = ((((h ^ (h >> 15)) + (n >> 32) + salt(-1)) & MASK) * FACTOR) & MASK;
    long half = ((h ^ (h >> 16) ^ salt(die)) * FACTOR) & MASK;
    long roll = ((half ^ (half >> 16)) * FACTOR) & MASK;
    return ((roll >> 16) * bound + (((roll & 65535) * bound) >> 16)) >> 16;
  }

  /** SQL that is true in so many rows of a million. */
  String chance(int die, long perMillion) {
    return below(die, 1_000_000) + " < " + perMillion;
  }

  /** SQL for one of some words. A word that is listed twice comes twice as often. */
  String pick(int die, String... words) {
    return at(below(die, words.length), words);
  }

  /** SQL for the word at an index from 0. */
  static String at(String index, String... words) {
    return Stream.of(words).map(Sql::text).collect(joining(", ", "[", "][1 + " + index + "]"));
  }

  private long salt(int die) {
    long mixed = (seed * 64 + die) * 0x9E37_79B9_7F4A_7C15L;
    return ((mixed ^ (mixed >>> 31)) * 0xBF58_476D_1CE4_E5B9L) >>> 32;
  }
}
