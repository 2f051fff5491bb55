package dev.tarn.engine.stream.window;

/** How event time is cut into windows. Lengths are in microseconds, and above 0. */
public sealed interface Windowing {
  static Windowing tumbling(long size, long offset) {
    return new Hopping(size, size, offset);
  }

  /** One window for all time. */
  record Global() implements Windowing {}

  /** Windows of {@code size}, which start {@code offset} after each multiple of {@code slide}. */
  record Hopping(long size, long slide, long offset) implements Windowing {
    /** The end of the first window that holds a time. The others follow a slide apart. */
    long firstEnd(long time) {
      return time + slide - Math.floorMod(time - offset - size, slide);
    }
  }

  /** Runs of rows that are at most {@code gap} apart. */
  record Sessions(long gap) implements Windowing {}

  /** The {@code size} up to and including each row's time. */
  record Sliding(long size) implements Windowing {}
}
