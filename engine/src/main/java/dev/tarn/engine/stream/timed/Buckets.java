package dev.tarn.engine.stream.timed;

/**
 * Turns "lies in a span" into an equality, so that a hash join compares a row with its neighbours
 * and not with all rows of its key. A span touches one bucket or two.
 *
 * @param length that of the longest span
 */
public record Buckets(long length) {
  /** SQL for the bucket of a number. */
  public String of(String number) {
    return "((%s) >> %s)"
        .formatted(number, Long.SIZE - Long.numberOfLeadingZeros(Math.max(1, length) - 1));
  }

  /** A select item that repeats its row for each bucket that a span touches, ends included. */
  public String each(String from, String to) {
    return "unnest(generate_series(%s, %s))".formatted(of(from), of(to));
  }
}
