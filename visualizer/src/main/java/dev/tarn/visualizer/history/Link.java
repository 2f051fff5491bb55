package dev.tarn.visualizer.history;

/**
 * A line down from one commit to an older one. Lines that lead to one commit may share a lane.
 *
 * @param from the newer commit's row
 * @param to the older commit's row
 * @param lane where the line runs through the rows between
 */
public record Link(int from, int to, int lane, Kind kind) {
  /** What the older commit is to the newer. */
  public enum Kind {
    PARENT,
    MERGE,
    CHERRY_PICK
  }
}
