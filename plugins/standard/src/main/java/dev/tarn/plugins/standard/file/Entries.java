package dev.tarn.plugins.standard.file;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The rows of one file, in order. Empty lines are no rows. */
interface Entries extends Closeable {
  /** The next entry, or null at the end. */
  @Nullable Entry next() throws IOException;

  /** The text of the row that {@link #next} gave last. */
  String text();

  /** Whether spaces have been dropped from around a value. */
  default boolean sawPadding() {
    return false;
  }
}
