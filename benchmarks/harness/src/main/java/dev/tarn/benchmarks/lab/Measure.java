package dev.tarn.benchmarks.lab;

import java.util.List;

/**
 * What one side of a job came to.
 *
 * @param samples a figure for each repetition, in ascending order
 * @param peakBytes the process's peak memory, or 0 where that is not known
 */
public record Measure(List<Double> samples, Unit unit, long peakBytes) {
  /** What the samples count. */
  public enum Unit {
    SECONDS,
    FRAMES_A_SECOND
  }

  public Measure {
    samples = samples.stream().sorted().toList();
  }

  public double median() {
    return (samples.get((samples.size() - 1) / 2) + samples.get(samples.size() / 2)) / 2;
  }

  /** How many times as fast as {@code other} this side is. */
  double speedOver(Measure other) {
    return switch (unit) {
      case SECONDS -> other.median() / median();
      case FRAMES_A_SECOND -> median() / other.median();
    };
  }
}
