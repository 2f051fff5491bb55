package dev.tarn.visualizer.scene;

/**
 * A picture that changes with a playhead. A scene is immutable: when its model or the selection
 * changes, make another and show that, and shapes that kept their ids move to their new places.
 */
public interface Scene {
  /** How many steps it has: at least 1. It must answer at once. */
  int steps();

  /** How many beats a step plays in. It must answer at once. */
  default int beats(int step) {
    return 1;
  }

  /**
   * Whether it places its shapes for every value of {@link Playhead#time}. Then the playhead runs
   * smoothly instead of from beat to beat, and nothing is interpolated.
   */
  default boolean isContinuous() {
    return false;
  }

  /**
   * What is seen at a moment, whose step is below {@link #steps}. The same arguments give the same
   * frame. It is never called on the UI thread, so it may read files that never change.
   */
  Frame frame(Playhead at, Viewport viewport);
}
