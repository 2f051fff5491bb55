package dev.tarn.engine.problem;

/** A mistake or a doubt about a pipeline. The message names the value and the remedy. */
public record Problem(Severity severity, Place place, String message) {
  /** Errors stop a run; warnings do not. */
  public enum Severity {
    ERROR,
    WARNING
  }

  public static Problem error(Place place, String message) {
    return new Problem(Severity.ERROR, place, message);
  }

  public static Problem warning(Place place, String message) {
    return new Problem(Severity.WARNING, place, message);
  }

  public boolean isError() {
    return severity == Severity.ERROR;
  }
}
