package dev.tarn.visualizer.graph;

/** One row of the graph. Commits are given by their rows in the history. */
public sealed interface Row {
  /** One commit. */
  record Single(int commit) implements Row {}

  /**
   * Commits in which nothing forks, joins or is named.
   *
   * @param from the newest
   * @param to the one after the oldest
   * @param key what to open to see more of them
   */
  record Fold(int from, int to, Key key) implements Row {
    public int size() {
      return to - from;
    }
  }

  /** What came before main's oldest commit, and is no longer kept. */
  record Expired(int after) implements Row {}

  /** Names a fold by its oldest commit and its greatest size, so that new commits leave it be. */
  record Key(long oldest, int capacity) {}
}
