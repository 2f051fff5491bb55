package dev.tarn.benchmarks.lab;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The results, as a Markdown table with a row for each side of each job. */
public final class Report {
  private final List<String> rows = new ArrayList<>();

  /** Begins a job with Tarn's own result, which the job's other sides are compared with. */
  public Sides job(String title, String side, Measure tarn) {
    add(title, side, tarn, "", "");
    return new Sides(tarn);
  }

  /** The further rows of one job. */
  public final class Sides {
    private final Measure tarn;

    private Sides(Measure tarn) {
      this.tarn = tarn;
    }

    /** A side that has no target. */
    public void also(String side, Measure measure) {
      add("", side, measure, "", "");
    }

    /** A peer that Tarn should be at least {@code target} times as fast as. */
    public void outruns(String side, Measure peer, double target) {
      double ratio = tarn.speedOver(peer);
      String verdict =
          String.format(
              Locale.ROOT, "at least %.2fx: %s", target, ratio >= target ? "met" : "missed");
      add("", side, peer, String.format(Locale.ROOT, "%.2fx as fast", ratio), verdict);
    }

    /** A floor that Tarn should take at most {@code target} times as long as. */
    public void staysNear(String side, Measure floor, double target) {
      double ratio = floor.speedOver(tarn);
      String verdict =
          String.format(
              Locale.ROOT, "at most %.2fx: %s", target, ratio <= target ? "met" : "missed");
      add("", side, floor, String.format(Locale.ROOT, "%.2fx as long", ratio), verdict);
    }
  }

  public String markdown(int repeats) {
    var system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return String.format(
        Locale.ROOT,
        """
        %s on %s, %d cores, %d GB of memory, Java %s. Medians of %d runs.

        | job | side | median | range | Tarn is | target | peak memory |
        |---|---|--:|--:|---|---|--:|
        %s
        """,
        system.getName(),
        system.getArch(),
        system.getAvailableProcessors(),
        Math.round(system.getTotalMemorySize() / 1e9),
        Runtime.version(),
        repeats,
        String.join("\n", rows));
  }

  private void add(String title, String side, Measure measure, String ratio, String verdict) {
    String pattern =
        switch (measure.unit()) {
          case SECONDS ->
              measure.median() < 0.1 ? "%.4f s | %.4f to %.4f" : "%.3f s | %.3f to %.3f";
          case FRAMES_A_SECOND -> "%.1f frames/s | %.1f to %.1f";
        };
    List<Double> samples = measure.samples();
    String figures =
        String.format(
            Locale.ROOT, pattern, measure.median(), samples.getFirst(), samples.getLast());
    String memory = measure.peakBytes() == 0 ? "" : measure.peakBytes() / 1_000_000 + " MB";
    rows.add("| " + String.join(" | ", title, side, figures, ratio, verdict, memory) + " |");
  }
}
