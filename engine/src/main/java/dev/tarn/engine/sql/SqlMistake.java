package dev.tarn.engine.sql;

import dev.tarn.engine.problem.Span;
import dev.tarn.engine.problem.TarnException;
import java.util.Optional;

/** SQL that is wrong before it runs, and the part of its text at fault. */
public final class SqlMistake extends TarnException {
  private static final long serialVersionUID = 1L;

  private final transient Optional<Span> span;

  SqlMistake(String message, Optional<Span> span) {
    super(Kind.INVALID, message, null);
    this.span = span;
  }

  public SqlMistake(String message, Span span) {
    this(message, Optional.of(span));
  }

  public Optional<Span> span() {
    return span;
  }
}
