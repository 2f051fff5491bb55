package dev.tarn.engine.problem;

/**
 * A mistake or a doubt about a pipeline. The message names the value and the remedy.
 *
 * @param awaitsRows whether it will pass once a source has its first rows
 */
public record Problem(Severity severity, Place place, String message, boolean awaitsRows) {
  /** Errors stop a run; warnings do not. */
  public enum Severity {
    ERROR,
    WARNING
  }

  public static Problem error(Place place, String message) {
    return new Problem(Severity.ERROR, place, message, false);
  }

  public static Problem warning(Place place, String message) {
    return new Problem(Severity.WARNING, place, message, false);
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }
}
