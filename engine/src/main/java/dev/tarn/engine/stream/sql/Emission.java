package dev.tarn.engine.stream.sql;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.problem.Span;
import dev.tarn.engine.sql.Located;
import dev.tarn.engine.sql.SqlMistake;
import dev.tarn.engine.sql.StreamClauses;
import dev.tarn.engine.sql.StreamMark;
import dev.tarn.engine.sql.StreamText;
import dev.tarn.engine.stream.window.Firing;
import dev.tarn.engine.stream.window.Trigger;
import java.util.List;
import java.util.Optional;

/** When a query's groups are emitted, as its EMIT clause says. */
final class Emission {
  private final StreamText text;
  private final StreamClauses clauses;
  private final Optional<Long> delay;
  private final Optional<Long> lateness;

  Emission(StreamText text, Session session) {
    this.text = text;
    this.clauses = text.clauses();
    this.delay = clauses.delay().map(length -> micros(length, session));
    this.lateness = clauses.lateness().map(length -> micros(length, session));
  }

  /** Whether even groups that are no windows must be numbered or delayed. */
  boolean needsPanes() {
    return delay.isPresent()
        || clauses.asChanges()
        || text.marks().containsKey(StreamMark.EMIT_INDEX);
  }

  boolean waitsForWatermark() {
    return clauses.watermark().isPresent();
  }

  /** Whether the watermark neither fires a window nor ends one. */
  boolean ignoresWatermark() {
    return !waitsForWatermark() && lateness.isEmpty() && delay.isPresent();
  }

  Firing firing(boolean ofWindow) {
    List<Trigger> soon = List.of(new Trigger.After(delay.orElse(0L)));
    boolean waits = ofWindow && waitsForWatermark();
    long usual = waits && delay.isEmpty() ? 0 : Firing.FOREVER;
    return new Firing(
        waits ? List.of() : soon, soon, lateness.orElse(usual), Firing.Panes.RETRACTING);
  }

  /** Refuses a clause that no part of the query follows. */
  void checkFollowed(boolean hasWindow, boolean hasPanes) {
    Optional<Span> ofWindows = clauses.watermark().or(() -> clauses.lateness().map(Located::span));
    if (ofWindows.isPresent() && !hasWindow) {
      throw new SqlMistake(
          "This needs windows that the watermark can close. Group a stream by TUMBLE, HOP or"
              + " SESSION, in a query without grouping sets or subqueries among its expressions.",
          ofWindows.get());
    }
    if (clauses.delay().isPresent() && !hasPanes) {
      throw new SqlMistake(
          "Only groups can wait to be emitted. Add a plain GROUP BY, or leave EMIT out.",
          clauses.delay().get().span());
    }
  }

  private static long micros(Located<String> length, Session session) {
    long micros = WindowCall.micros(length.value(), length.span(), session);
    if (micros < 0) {
      throw new SqlMistake("This length of time cannot be below zero.", length.span());
    }
    return micros;
  }
}
