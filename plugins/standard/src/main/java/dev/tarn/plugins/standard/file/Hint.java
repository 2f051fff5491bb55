package dev.tarn.plugins.standard.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.tarn.engine.problem.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;

/**
 * A copy of the knowledge in a stream's checkpoint, for planning, which sees no checkpoint. With it
 * a pipeline can be checked after its files have been deleted. A run goes by the checkpoint alone.
 */
record Hint(Path file) {
  static Hint of(Path project, String identity) {
    return new Hint(
        project.resolve(
            ".tarn/watched/" + UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)) + ".json"));
  }

  /** Empty if there is none. */
  String read() {
    try {
      return Files.readString(file);
    } catch (IOException none) {
      return "";
    }
  }

  void write(String kept) {
    if (kept.equals(read())) {
      return;
    }
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.writeString(file, kept);
    } catch (IOException e) {
      throw TarnException.cannot("write " + file, e);
    }
  }
}
