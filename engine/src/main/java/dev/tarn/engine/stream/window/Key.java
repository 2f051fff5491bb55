package dev.tarn.engine.stream.window;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.engine.compute.ColumnBatch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values that rows are grouped by. Each is a {@code Long}, a {@code String} or null. */
final class Key {
  private final @Nullable Object[] parts;
  private final int hash;

  Key(@Nullable Object[] parts) {
    this.parts = parts;
    this.hash = Arrays.hashCode(parts);
  }

  /** Sets the first cells of the row that is being filled. */
  void write(ColumnBatch batch) {
    for (int column = 0; column < parts.length; column++) {
      switch (parts[column]) {
        case null -> batch.setNull(column);
        case Long number -> batch.setNumber(column, number);
        case Object text -> {
          byte[] bytes = text.toString().getBytes(UTF_8);
          batch.addText(column, bytes, 0, bytes.length);
        }
      }
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Key key && hash == key.hash && Arrays.equals(parts, key.parts);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return Arrays.toString(parts);
  }
}
