package dev.tarn.engine.stream.window;

import java.util.Arrays;
import java.util.stream.LongStream;

/** A growing list of primitives. */
final class Longs {
  private static final long[] NONE = {};

  private long[] values = NONE;
  private int size;

  int size() {
    return size;
  }

  long get(int index) {
    return values[index];
  }

  Longs add(long value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, Math.max(2, 2 * size));
    }
    values[size++] = value;
    return this;
  }

  void addAll(Longs other) {
    for (int i = 0; i < other.size; i++) {
      add(other.values[i]);
    }
  }

  /** The values as they are now, in the same array, so it must not be added to. */
  Longs snapshot() {
    Longs snapshot = new Longs();
    snapshot.values = values;
    snapshot.size = size;
    return snapshot;
  }

  /** What it has in common with its snapshots, each of which is a start of the longest. */
  Object storage() {
    return values;
  }

  LongStream stream() {
    return Arrays.stream(values, 0, size);
  }
}
