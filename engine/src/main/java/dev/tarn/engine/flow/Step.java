package dev.tarn.engine.flow;

/**
 * One turn of a stream's loop.
 *
 * @param now the processing time of all its rows: a script's, or else the wall clock's
 * @param endsInstant whether timers due at {@code now} fire, after its rows. Earlier ones fire
 *     before its rows in any case.
 * @param isFirstOfRun whether bounded inputs may differ from those of the step before
 * @param mayResume whether rows can still come after the watermark's end, in the run after a drain
 */
public record Step(long now, boolean endsInstant, boolean isFirstOfRun, boolean mayResume) {
  private static final long FAR = 86_400_000_000L;

  public Step(long now, boolean endsInstant, boolean isFirstOfRun) {
    this(now, endsInstant, isFirstOfRun, false);
  }

  /**
   * How far a drain may close event time after {@code time}. Beyond that may lie a stray row, and
   * closing up to it would make all later rows late.
   */
  public long horizon(long time) {
    return mayResume ? Micros.plus(time, FAR) : Micros.END;
  }
}
