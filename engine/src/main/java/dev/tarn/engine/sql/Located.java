package dev.tarn.engine.sql;

import dev.tarn.engine.problem.Span;

/** Something that a script says, and where. */
public record Located<T>(T value, Span span) {}
