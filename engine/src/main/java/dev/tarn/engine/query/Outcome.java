package dev.tarn.engine.query;

/** What a statement has to show once it has taken effect. */
sealed interface Outcome {
  /** Rows. */
  record Shown(Result result) implements Outcome {}

  /** One line that says what was done. */
  record Told(String message) implements Outcome {}
}
