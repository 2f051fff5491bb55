package dev.tarn.engine.pipeline;

import java.util.Optional;

/** The {@code tarn:} line with which pipelines and projects' settings start. */
final class FormatVersion {
  static final Value.Scalar CURRENT = Value.plain("1");
  static final String MISSING = "The format version is missing. Start the file with tarn: 1.";

  private FormatVersion() {}

  /** Why a file of this version cannot be read; empty if it can. */
  static Optional<String> refusal(Value version) {
    String text = version instanceof Value.Scalar scalar ? scalar.text() : "";
    if (text.equals(CURRENT.text())) {
      return Optional.empty();
    }
    return Optional.of(
        text.matches("[2-9]|[1-9][0-9]+")
            ? "This file has format " + text + ", and this Tarn reads format 1. Update Tarn."
            : "tarn is the version of the file's format. Write tarn: 1.");
  }
}
