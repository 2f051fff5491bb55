package dev.tarn.engine.project;

import java.nio.file.Path;

/** Replaces files so that a crash leaves either the old content or the new. */
public final class AtomicFile {
  private AtomicFile() {}

  /** Writes UTF-8 text, making the folder if need be. */
  public static void write(Path file, String text) {
    throw new UnsupportedOperationException();
  }
}
