package dev.tarn.visualizer.graph;

import dev.tarn.visualizer.history.Commit;
import dev.tarn.visualizer.history.History;
import dev.tarn.visualizer.history.Link;
import dev.tarn.visualizer.history.Standing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/**
 * A history's rows, with long runs of commits folded. A run of thousands folds in thousands, each
 * of which opens into hundreds.
 */
public final class Outline {
  private static final int LEAST_RUN = 12;
  private static final int SHOWN_ABOVE = 3;
  private static final int SHOWN_BELOW = 1;
  private static final int LEAST_FOLD = 3;
  private static final int SMALLEST_CAPACITY = 100;
  private static final int FOLDS_IN_ONE = 10;

  private final History history;
  private final Predicate<Row.Key> isOpen;
  private final BitSet pinned;
  private final List<Row> rows = new ArrayList<>();
  private final int[] places;

  /**
   * Lays out the rows, in a time that grows with the number of commits but makes no words.
   *
   * @param pinned the commits that no fold may hide
   */
  public Outline(History history, Predicate<Row.Key> isOpen, BitSet pinned) {
    this.history = history;
    this.isOpen = isOpen;
    this.pinned = pinned;
    this.places = new int[history.commits().size()];
    BitSet landmarks = landmarks(history);
    for (int from = 0; from < places.length; ) {
      int to = landmarks.nextSetBit(from);
      run(from, to);
      if (to < places.length) {
        singles(to, to + 1);
        Commit commit = history.commits().get(to);
        if (commit.standing() == Standing.MAIN && history.followsExpired(commit)) {
          rows.add(new Row.Expired(to));
        }
      }
      from = to + 1;
    }
  }

  public History history() {
    return history;
  }

  public List<Row> rows() {
    return Collections.unmodifiableList(rows);
  }

  /** The row that shows a commit, or that it is folded into. */
  public int place(int commit) {
    return places[commit];
  }

  /** The commits at which a line starts, ends, forks or joins, those with names, and the end. */
  private static BitSet landmarks(History history) {
    int size = history.commits().size();
    int[] children = new int[size];
    BitSet landmarks = new BitSet();
    landmarks.set(0, size + 1);
    for (Link link : history.links()) {
      if (link.kind() == Link.Kind.PARENT) {
        landmarks.clear(link.from());
        children[link.to()]++;
      }
    }
    for (Link link : history.links()) {
      if (link.kind() != Link.Kind.PARENT || history.lane(link.from()) != history.lane(link.to())) {
        landmarks.set(link.from());
        landmarks.set(link.to());
      }
    }
    for (int row = 0; row < size; row++) {
      Commit commit = history.commits().get(row);
      if (children[row] != 1 || !commit.refs().isEmpty() || commit.source().isPresent()) {
        landmarks.set(row);
      }
    }
    return landmarks;
  }

  private void run(int from, int to) {
    if (to - from < LEAST_RUN) {
      singles(from, to);
      return;
    }
    int capacity = SMALLEST_CAPACITY;
    while ((long) capacity * FOLDS_IN_ONE < to - from) {
      capacity *= FOLDS_IN_ONE;
    }
    singles(from, from + SHOWN_ABOVE);
    divide(from + SHOWN_ABOVE, to - SHOWN_BELOW, capacity);
    singles(to - SHOWN_BELOW, to);
  }

  /** Counts from the oldest, so that only the newest fold grows. */
  private void divide(int from, int to, int capacity) {
    int end = from + (to - from - 1) % capacity + 1;
    for (int start = from; start < to; start = end, end += capacity) {
      Row.Key key = new Row.Key(history.commits().get(end - 1).id(), capacity);
      if (capacity > SMALLEST_CAPACITY
          && (isOpen.test(key) || end - start <= capacity / FOLDS_IN_ONE)) {
        divide(start, end, capacity / FOLDS_IN_ONE);
      } else if (isOpen.test(key)) {
        singles(start, end);
      } else {
        foldAroundPins(start, end, key);
      }
    }
  }

  private void foldAroundPins(int from, int to, Row.Key key) {
    for (int start = from; start < to; ) {
      int pin = pinned.nextSetBit(start);
      int end = pin < 0 ? to : Math.min(pin, to);
      if (end - start < LEAST_FOLD) {
        singles(start, end);
      } else {
        Arrays.fill(places, start, end, rows.size());
        rows.add(new Row.Fold(start, end, key));
      }
      singles(end, Math.min(end + 1, to));
      start = end + 1;
    }
  }

  private void singles(int from, int to) {
    for (int commit = from; commit < to; commit++) {
      places[commit] = rows.size();
      rows.add(new Row.Single(commit));
    }
  }
}
