package dev.tarn.engine.stream.view;

/** Which rows a join keeps. Each name is SQL's. */
public enum JoinKind {
  INNER,
  LEFT,
  RIGHT,
  FULL,
  SEMI,
  ANTI;

  /** Whether it gives pairs, and not rows of its first input alone. */
  public boolean pairs() {
    return this != SEMI && this != ANTI;
  }

  /** Whether it gives the rows of one input that have no match. */
  public boolean keepsUnmatched(boolean ofLeft) {
    return this == FULL || (ofLeft ? this == LEFT || this == ANTI : this == RIGHT);
  }

  /** Whether a row of one input may come or go alone, as the other gains or loses its matches. */
  public boolean watches(boolean left) {
    return keepsUnmatched(left) || (left && this == SEMI);
  }
}
