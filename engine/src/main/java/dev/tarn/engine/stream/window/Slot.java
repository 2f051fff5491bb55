package dev.tarn.engine.stream.window;

/**
 * One number that a window keeps of its rows.
 *
 * @param value SQL for what a row gives
 * @param function the aggregate of that over a piece's rows
 * @param encoding turns either into a {@code bigint} or a {@code double}; a format with one {@code
 *     %1$s}
 */
record Slot(String value, String function, String encoding, Slot.Fold fold, Slot.Unit unit) {
  /**
   * What a slot's number stands for.
   *
   * @param kind {@code exact}, {@code float}, or a type of time
   * @param scale how many of its digits are after the point
   * @param shift how many bits of a sum are in lower limbs
   */
  record Unit(String kind, int scale, int shift) {
    static final Unit FLOAT = new Unit("float", 0, 0);

    static Unit exact(int scale, int shift) {
      return new Unit("exact", scale, shift);
    }

    boolean holds(Unit other) {
      return kind.equals(other.kind)
          ? scale >= other.scale
          : equals(FLOAT) && other.kind.equals("exact");
    }
  }

  /** How two of a slot's numbers make one. A double is held as its bits. */
  enum Fold {
    SUM(0),
    LEAST(Long.MAX_VALUE),
    GREATEST(Long.MIN_VALUE),
    FLOAT_SUM(0),
    FLOAT_LEAST(Double.doubleToRawLongBits(Double.NaN)),
    FLOAT_GREATEST(Double.doubleToRawLongBits(Double.NEGATIVE_INFINITY));

    /** The number of no rows. */
    final long neutral;

    Fold(long neutral) {
      this.neutral = neutral;
    }

    boolean isFloat() {
      return compareTo(FLOAT_SUM) >= 0;
    }

    long apply(long a, long b) {
      return switch (this) {
        case SUM -> Math.addExact(a, b);
        case LEAST -> Math.min(a, b);
        case GREATEST -> Math.max(a, b);
        case FLOAT_SUM -> Double.doubleToRawLongBits(real(a) + real(b));
        case FLOAT_LEAST -> Double.compare(real(a), real(b)) <= 0 ? a : b;
        case FLOAT_GREATEST -> Double.compare(real(a), real(b)) >= 0 ? a : b;
      };
    }

    private static double real(long bits) {
      return Double.longBitsToDouble(bits);
    }
  }

  /** SQL for the slot's number, of a column with its {@link #value}s. */
  String sql(String column, boolean isOneRow) {
    if (!isOneRow) {
      return encoding.formatted(function + "(" + column + ")");
    }
    return encoding.formatted(function.equals("count") ? "(" + column + " IS NOT NULL)" : column);
  }
}
