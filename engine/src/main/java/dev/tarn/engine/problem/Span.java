package dev.tarn.engine.problem;

/** The characters [start, end) of a text, as {@link String} indexes. */
public record Span(int start, int end) {
  public String of(String text) {
    return text.substring(start, end);
  }
}
