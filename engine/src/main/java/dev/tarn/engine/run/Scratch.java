package dev.tarn.engine.run;

import dev.tarn.engine.stream.checkpoint.Checkpoints;
import java.nio.file.Path;
import java.util.UUID;

/** Folders for state that no checkpoint keeps. Each is made only if a node asks for it. */
final class Scratch implements AutoCloseable {
  private final Path root =
      Path.of(System.getProperty("java.io.tmpdir"), "tarn-" + UUID.randomUUID());

  Path folder(Object name) {
    return root.resolve(name.toString());
  }

  @Override
  public void close() {
    Checkpoints.delete(root, _ -> true);
  }
}
