package dev.tarn.engine.compute;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.problem.Span;

/** Turns DuckDB's positions, which count UTF-8 bytes, into indexes of the text that it was sent. */
public final class ByteOffsets {
  private final int[] indexes;

  public ByteOffsets(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    indexes = new int[bytes.length + 1];
    for (int i = 0; i < bytes.length; i++) {
      boolean continues = (bytes[i] & 0xC0) == 0x80;
      boolean needsSurrogates = (bytes[i] & 0xF8) == 0xF0;
      indexes[i + 1] = indexes[i] + (continues ? 0 : needsSurrogates ? 2 : 1);
    }
  }

  public Span span(int start, int length) {
    return new Span(index(start), index(start + length));
  }

  /** Reads a location as errors give it: {@code [start,length]}. */
  public Span span(String location) {
    int comma = location.indexOf(',');
    return span(
        Integer.parseInt(location, 1, comma, 10),
        Integer.parseInt(location, comma + 1, location.length() - 1, 10));
  }

  private int index(int offset) {
    return indexes[Math.clamp(offset, 0, indexes.length - 1)];
  }
}
