package dev.tarn.engine.stream.window;

import dev.tarn.engine.stream.window.Slot.Fold;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.LongBuffer;
import java.util.List;

/**
 * What the numbers of a saved window mean. A source may widen a column between two runs, and totals
 * that were saved before are then converted as they are read. Its form is part of the stored
 * format.
 *
 * @param fixed all that must stay the same
 */
record Layout(String fixed, List<Layout.Entry> entries) {
  /**
   * One slot.
   *
   * @param name what it is the result of, or a limb of the result
   */
  record Entry(String name, Fold fold, Slot.Unit unit) {}

  static Layout of(Measures measures) {
    return new Layout(
        measures.keys().layout() + (measures.kept().isPresent() ? "; rows" : "; totals"),
        measures.totals().slots().stream()
            .map(slot -> new Entry(slot.function() + " " + slot.value(), slot.fold(), slot.unit()))
            .toList());
  }

  /** Whether all that an older layout holds can be said in this one. */
  boolean holds(Layout older) {
    return fixed.equals(older.fixed)
        && entries.stream()
            .allMatch(
                entry ->
                    older.entries.stream()
                        .anyMatch(
                            old -> old.name.equals(entry.name) && entry.unit.holds(old.unit)));
  }

  /** Reads totals that were saved in a layout which this one {@link #holds}. */
  long[] read(LongBuffer in, Layout older) {
    long[] saved = new long[older.entries.size()];
    in.get(saved);
    return older.equals(this)
        ? saved
        : entries.stream().mapToLong(entry -> convert(entry, older, saved)).toArray();
  }

  private long convert(Entry entry, Layout older, long[] saved) {
    BigDecimal value = BigDecimal.ZERO;
    for (int i = 0; i < saved.length; i++) {
      Entry old = older.entries.get(i);
      if (!old.name.equals(entry.name)) {
        continue;
      }
      if (old.fold.isFloat()) {
        return saved[i];
      }
      if (old.fold != Fold.SUM && saved[i] == old.fold.neutral) {
        return entry.fold.neutral;
      }
      value =
          value.add(
              new BigDecimal(
                  BigInteger.valueOf(saved[i]).shiftLeft(old.unit.shift()), old.unit.scale()));
    }
    if (entry.fold.isFloat()) {
      return Double.doubleToLongBits(value.doubleValue());
    }
    BigInteger limb =
        value.setScale(entry.unit.scale()).unscaledValue().shiftRight(entry.unit.shift());
    boolean isTop =
        entries.stream()
            .noneMatch(
                other -> other.name.equals(entry.name) && other.unit.shift() > entry.unit.shift());
    return isTop ? limb.longValueExact() : limb.longValue() & 0xffff_ffffL;
  }
}
