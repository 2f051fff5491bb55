package dev.tarn.app.ide.project;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Optional;

/** What tells that a file has changed, without reading it. */
record Stamp(Instant modified, long size) {
  static Stamp of(BasicFileAttributes attributes) {
    return new Stamp(attributes.lastModifiedTime().toInstant(), attributes.size());
  }

  /** Empty if the file is gone or out of reach. */
  static Optional<Stamp> of(Path file) {
    try {
      return Optional.of(of(Files.readAttributes(file, BasicFileAttributes.class)));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  boolean isNoNewerThan(Instant time) {
    return !modified.isAfter(time);
  }
}
