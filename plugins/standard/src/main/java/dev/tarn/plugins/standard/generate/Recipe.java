package dev.tarn.plugins.standard.generate;

import java.util.OptionalLong;

/**
 * All that decides what a generator's rows are.
 *
 * @param rate rows a second of event time
 * @param skew how many rows of a million go to the hot keys, if the user has said
 * @param disorder the most by which a row's time is behind its turn, in milliseconds
 * @param start the first row's turn, in milliseconds since 1970
 */
record Recipe(Dice dice, long rate, long keys, OptionalLong skew, long disorder, long start) {
  private static final int LATENESS = 0;

  /** The event time of row {@code n}, in microseconds. */
  long time(long n) {
    long late = disorder == 0 ? 0 : dice.below(LATENESS, disorder + 1, n);
    return (start + n * 1000 / rate - late) * 1000;
  }

  /** The same, in SQL. */
  String time() {
    return "((%d + n * 1000 // %d - %s) * 1000)"
        .formatted(start, rate, disorder == 0 ? "0" : dice.below(LATENESS, disorder + 1));
  }

  /** SQL for a key from 1 on, which takes two dice. The first hundredth of the keys are hot. */
  String key(int die) {
    String any = dice.below(die, keys);
    return skew.orElse(0) == 0
        ? "1 + " + any
        : "1 + if(%s, %s, %s)"
            .formatted(
                dice.chance(die + 1, skew.orElse(0)),
                dice.below(die, Math.ceilDiv(keys, 100)),
                any);
  }

  /** A form that is the same as long as the rows are. */
  String identity() {
    return "%d %d %d %d %d %d".formatted(dice.seed(), rate, keys, skew.orElse(-1), disorder, start);
  }
}
