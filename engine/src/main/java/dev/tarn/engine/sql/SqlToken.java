package dev.tarn.engine.sql;

import dev.tarn.engine.problem.Span;

/** A piece of SQL text, for editors. White space is left out. */
public record SqlToken(Kind kind, Span span) {
  /** What a piece is. */
  public enum Kind {
    KEYWORD,
    NAME,
    QUOTED_NAME,
    STRING,
    NUMBER,
    PARAMETER,
    COMMENT,
    SYMBOL
  }
}
