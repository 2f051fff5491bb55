package dev.tarn.visualizer.scene;

/**
 * A moment in a scene. Scenes that share a playhead agree on their steps, and each divides a step
 * into as many beats as it likes.
 *
 * @param step counted from 0; in a table's scenes, one snapshot
 * @param progress how much of the step has happened: above 0, and 1 when it is complete
 */
public record Playhead(int step, double progress) {
  private static final double ROUNDING = 1e-9;

  public Playhead {
    if (step < 0 || !(progress > 0 && progress <= 1)) {
      throw new IllegalArgumentException("No playhead is at " + progress + " of step " + step);
    }
  }

  /** The step, complete. */
  public static Playhead at(int step) {
    return new Playhead(step, 1);
  }

  /** One of a step's beats, counted from 0. The last is the complete step. */
  public static Playhead at(int step, int beat, int beats) {
    return new Playhead(step, (beat + 1.0) / beats);
  }

  /** The inverse of {@link #time}. */
  public static Playhead ofTime(double time) {
    int step = (int) Math.max(0, Math.ceil(time));
    return new Playhead(step, Math.clamp(time - step + 1, ROUNDING, 1));
  }

  /** Which of that many beats this is, counted from 0. */
  public int beat(int beats) {
    return Math.clamp((long) Math.ceil(progress * beats - ROUNDING) - 1, 0, beats - 1);
  }

  /** This moment, or the end of that many steps if it is past them. */
  public Playhead within(int steps) {
    return step < steps ? this : at(steps - 1);
  }

  public boolean isComplete() {
    return progress == 1;
  }

  /** As one number, which reaches {@code step} when that is complete. */
  public double time() {
    return step - 1 + progress;
  }
}
