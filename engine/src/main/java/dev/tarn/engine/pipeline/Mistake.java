package dev.tarn.engine.pipeline;

import dev.tarn.engine.problem.Span;

/**
 * Why a text could not be read, and how to read past that.
 *
 * @param span the characters to paint over; empty if reading on is pointless
 * @param isValue whether they are one value that lacks its quotes; if not, they are left out
 */
record Mistake(int index, String message, Span span, boolean isValue) {
  static Mistake fatal(int index, String message) {
    return new Mistake(index, message, new Span(index, index), false);
  }
}
