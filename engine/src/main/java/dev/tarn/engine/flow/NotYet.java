package dev.tarn.engine.flow;

import dev.tarn.engine.problem.TarnException;

/**
 * A source cannot be planned before its first rows have come. A run then has nothing to do, or
 * waits if it follows.
 */
public final class NotYet extends TarnException {
  private static final long serialVersionUID = 1L;

  public NotYet(String message) {
    super(Kind.INVALID, message, null);
  }
}
