package dev.tarn.engine.flow;

import java.util.Arrays;
import java.util.List;

/**
 * How an edge's watermark moved in one step, from row to row. A row is judged by the watermark
 * {@link #before} its place. Rows that a filter dropped have still moved it.
 */
public final class Watermarks {
  private final long start;
  private final long[] places;
  private final long[] values;
  private final int marks;
  private final long extent;

  private Watermarks(long start, long[] places, long[] values, int marks, long extent) {
    this.start = start;
    this.places = places;
    this.values = values;
    this.marks = marks;
    this.extent = extent;
  }

  /** A watermark that does not move, over places below {@code extent}. */
  public static Watermarks steady(long value, long extent) {
    return new Builder(value).build(extent);
  }

  /** A watermark that moves once, after all places below {@code extent}. */
  public static Watermarks afterRows(long start, long end, long extent) {
    return new Builder(start).advance(extent, end).build(extent);
  }

  /** The least of several inputs' watermarks, whose rows come one input after another. */
  public static Watermarks inTurn(List<Watermarks> inputs) {
    long[] now = inputs.stream().mapToLong(Watermarks::start).toArray();
    Builder all = new Builder(Arrays.stream(now).min().orElse(Micros.END));
    long offset = 0;
    for (int i = 0; i < now.length; i++) {
      Watermarks input = inputs.get(i);
      now[i] = Micros.END;
      long others = Arrays.stream(now).min().orElseThrow();
      for (int mark = 0; mark < input.marks; mark++) {
        all.advance(offset + input.places[mark], Math.min(others, input.values[mark]));
      }
      now[i] = input.end();
      offset += input.extent;
    }
    return all.build(offset);
  }

  public long start() {
    return start;
  }

  public long end() {
    return marks == 0 ? start : values[marks - 1];
  }

  /** A number above every row's place. */
  public long extent() {
    return extent;
  }

  /** How many times the watermark moved. */
  public int marks() {
    return marks;
  }

  /** The first place that comes after a move. These ascend. */
  public long place(int mark) {
    return places[mark];
  }

  /** Where a move took the watermark. These ascend. */
  public long value(int mark) {
    return values[mark];
  }

  /** The watermark as the row at this place arrived. */
  public long before(long place) {
    int passed = marksBefore(place);
    return passed == 0 ? start : values[passed - 1];
  }

  /** How many times the watermark had moved as the row at this place arrived. */
  public int marksBefore(long place) {
    int found = Arrays.binarySearch(places, 0, marks, place);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** Collects moves in order. It ignores one that is no advance. */
  public static final class Builder {
    private final long start;
    private long[] places = new long[4];
    private long[] values = new long[4];
    private int marks;

    public Builder(long start) {
      this.start = start;
    }

    public long current() {
      return marks == 0 ? start : values[marks - 1];
    }

    /** Moves the watermark for the rows from {@code place} on. */
    public Builder advance(long place, long value) {
      if (value > current()) {
        if (marks > 0 && places[marks - 1] == place) {
          marks--;
        } else if (marks == places.length) {
          places = Arrays.copyOf(places, 2 * marks);
          values = Arrays.copyOf(values, 2 * marks);
        }
        places[marks] = place;
        values[marks++] = value;
      }
      return this;
    }

    /** Ends the builder's use. */
    public Watermarks build(long extent) {
      return new Watermarks(start, places, values, marks, extent);
    }
  }
}
