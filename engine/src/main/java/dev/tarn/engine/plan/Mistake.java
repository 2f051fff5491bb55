package dev.tarn.engine.plan;

import dev.tarn.engine.flow.NotYet;
import dev.tarn.engine.problem.Place;
import dev.tarn.engine.problem.Problem;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.sql.SqlMistake;

/** A mistake at a known place in a node. */
final class Mistake extends TarnException {
  private static final long serialVersionUID = 1L;

  private final transient Place.InNode place;

  Mistake(Place.InNode place, String message) {
    super(Kind.INVALID, message, null);
    this.place = place;
  }

  /** Any failure but a cancellation, as a problem at its own place or else at {@code fallback}. */
  static Problem problem(TarnException failure, Place.InNode fallback) {
    if (failure.kind() == Kind.CANCELLED) {
      throw failure;
    }
    Place place =
        switch (failure) {
          case Mistake mistake -> mistake.place;
          case SqlMistake mistake -> mistake.span().map(fallback::at).orElse(fallback);
          default -> fallback;
        };
    return new Problem(
        Problem.Severity.ERROR, place, failure.getMessage(), failure instanceof NotYet);
  }
}
