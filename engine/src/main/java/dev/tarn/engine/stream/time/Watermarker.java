package dev.tarn.engine.stream.time;

import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Watermarks;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Moves a source's watermark as its rows pass, one step after another. Where it stands depends on
 * the rows alone, and not on how they are cut into steps and runs.
 *
 * <p>Each partition has come as far as the greatest time among its rows. Its first row, and one
 * that jumps too far, count only if the next row is not far behind them. The watermark is the least
 * of the partitions that are not idle, or else the greatest of all, less the delay.
 */
public final class Watermarker {
  private final EventTime time;
  private final long[] greatest;

  /** For each partition, the time of a last row that waits to be confirmed. */
  private final long[] doubted;

  private final boolean[] idle;
  private Watermarks.Builder step;
  private long place;
  private boolean isHeld;

  /** What a checkpoint keeps. Its form is part of the stored format. */
  public record State(long watermark, List<Long> greatest, List<Long> doubted) {}

  /** Goes on from a checkpoint, which may know fewer partitions. None is idle at first. */
  public Watermarker(EventTime time, int partitions, Optional<State> saved) {
    State state = saved.orElse(new State(Micros.START, List.of(), List.of()));
    this.time = time;
    this.greatest = padded(state.greatest(), partitions);
    this.doubted = padded(state.doubted(), partitions);
    this.idle = new boolean[partitions];
    this.step = new Watermarks.Builder(state.watermark());
  }

  private static long[] padded(List<Long> times, int length) {
    return LongStream.concat(
            times.stream().mapToLong(Long::longValue), LongStream.generate(() -> Micros.START))
        .limit(length)
        .toArray();
  }

  /**
   * The watermark of rows that happen as they arrive. It reaches an instant after its rows.
   *
   * @param endsInstant whether no more rows will come at {@code now}
   */
  public static Watermarks ofClock(long start, long now, long rows, boolean endsInstant) {
    return new Watermarks.Builder(start)
        .advance(0, Micros.plus(now, -1))
        .advance(rows, endsInstant ? now : Micros.START)
        .build(rows);
  }

  /** Whether rows happen as they arrive, so that a step needs only {@link #endStep(long, long)}. */
  public boolean followsClock() {
    return time.column().isEmpty();
  }

  /** Takes the event time of the row at the step's next place. */
  public void row(int partition, long at) {
    long before = greatest[partition];
    if (doubted[partition] != Micros.START) {
      if (at >= Micros.plus(doubted[partition], -time.maxJump())) {
        greatest[partition] = doubted[partition];
      }
      doubted[partition] = Micros.START;
    }
    if (at > greatest[partition]) {
      boolean jumps = at > Micros.plus(greatest[partition], time.maxJump());
      (jumps ? doubted : greatest)[partition] = at;
    }
    place++;
    if (greatest[partition] > before) {
      move();
    }
  }

  /** Passes over a place that holds no row. */
  public void skip() {
    place++;
  }

  /**
   * Says, from the next place on, whether a partition is idle: it has no rows waiting, and is not
   * worth waiting for. One that wakes never takes the watermark back.
   */
  public void setIdle(int partition, boolean isIdle) {
    idle[partition] = isIdle;
    move();
  }

  /** Keeps the watermark where it is from the next place on, or lets it catch up there. */
  public void setHeld(boolean held) {
    boolean catchesUp = isHeld && !held;
    isHeld = held;
    if (catchesUp) {
      move();
    }
  }

  private void move() {
    if (isHeld) {
      return;
    }
    long least = Micros.END;
    long most = Micros.START;
    for (int partition = 0; partition < greatest.length; partition++) {
      least = idle[partition] ? least : Math.min(least, greatest[partition]);
      most = Math.max(most, greatest[partition]);
    }
    step.advance(place, Micros.plus(Math.min(least, most), -time.delay()));
  }

  /** Ends a step at the processing time {@code now}, whose rows have the places from 0 on. */
  public Watermarks endStep(long now, long rows) {
    Watermarks moves = followsClock() ? ofClock(step.current(), now, rows, true) : step.build(rows);
    step = new Watermarks.Builder(moves.end());
    place = 0;
    return moves;
  }

  /** The state between two steps. */
  public State save() {
    return new State(
        // The clock needs no keeping, and would make every checkpoint differ from the last.
        followsClock() ? Micros.START : step.current(),
        Arrays.stream(greatest).boxed().toList(),
        Arrays.stream(doubted).boxed().toList());
  }
}
