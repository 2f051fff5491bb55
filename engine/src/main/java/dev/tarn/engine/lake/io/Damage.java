package dev.tarn.engine.lake.io;

import dev.tarn.engine.problem.TarnException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The error for a file of a table that cannot be read. */
public final class Damage {
  private Damage() {}

  public static TarnException of(Path file, Exception cause) {
    if (cause instanceof AccessDeniedException denied) {
      return TarnException.cannot("read " + file, denied);
    }
    String state =
        Files.notExists(file)
            ? "missing"
            : "damaged (" + String.valueOf(cause.getMessage()).lines().findFirst().orElse("") + ")";
    return TarnException.failed(
        "The table file " + file + " is " + state + ". Restore it from a backup.", cause);
  }
}
