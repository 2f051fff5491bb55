package dev.tarn.benchmarks.job;

import dev.tarn.benchmarks.lab.Child;
import dev.tarn.benchmarks.lab.Lab;
import dev.tarn.benchmarks.lab.Measure;
import dev.tarn.benchmarks.lab.Report;
import dev.tarn.benchmarks.worker.TableWorker;
import dev.tarn.benchmarks.worker.WindowWorker;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A table of 10,000 snapshots and 100,000 files in the real window: opening it, and playing it. */
final class LongHistory {
  private static final String GENERATOR =
      "engine/src/test/java/dev/tarn/engine/lake/HugeTable.java";
  private static final String HUGE = "bench.huge";

  /**
   * In the middle of the history, it rules out manifests, partitions and bounds, and keeps some.
   */
  private static final String FILTER = "ts >= '2025-06-01' AND id < 1100000000";

  private LongHistory() {}

  static void run(Lab lab, Report report) throws IOException {
    Lakehouse lake = Lakehouse.create(lab);
    lab.runSource(GENERATOR, lake.project().resolve("lake").toString(), HUGE, "10000", "10");
    try (Child tarn = lake.tarn()) {
      // The generator writes no data files. These rows are the ones that the tab opens on.
      tarn.ask(
          "ALTER TABLE " + HUGE + " SET TBLPROPERTIES ('commit.manifest-merge.enabled' = 'false')");
      tarn.ask(
          "INSERT INTO " + HUGE + " SELECT range, TIMESTAMP '2026-03-01', 1.5 FROM range(1000)");
      tarn.ask(
          "CREATE TABLE bench.first AS FROM range(1000); CREATE TABLE bench.small AS FROM"
              + " range(1000)");
    }
    var huge = new Openings();
    var small = new Openings();
    for (int round = 0; round < lab.repeats(); round++) {
      try (Child window = lab.worker(TableWorker.class, lake.project().toString())) {
        window.ask("open", "bench.first");
        small.add(window, "bench.small");
        huge.add(window, HUGE);
      }
    }
    report
        .job("Open 10,000 snapshots and 100,000 files", "Tarn", huge.of(huge.whole))
        .also("a table of one snapshot", small.of(small.whole));
    report
        .job("The longest frame meanwhile", "Tarn", huge.of(huge.longestFrame))
        .staysNear("a table of one snapshot", small.of(small.longestFrame), 2);
    play(lab, lake, report);
  }

  private static void play(Lab lab, Lakehouse lake, Report report) throws IOException {
    Measure empty;
    try (Child window = lab.worker(WindowWorker.class)) {
      empty = lab.frameRate(window, "empty");
    }
    try (Child window = lab.worker(TableWorker.class, lake.project().toString())) {
      window.ask("open", HUGE);
      window.ask("page", "Schema");
      window.ask("filter", FILTER);
      for (String picture : window.ask("pictures").split("\t", -1)) {
        window.ask("picture", picture);
        report
            .job("Play them, with the picture " + picture, "Tarn", lab.frameRate(window, "play"))
            .outruns("Empty window", empty, 0.95);
      }
      window.ask("maximise", "GRAPH");
      report
          .job("Play them, with the graph filling the tab", "Tarn", lab.frameRate(window, "play"))
          .outruns("Empty window", empty, 0.95);
    }
  }

  /** Seconds, each time in a window that has not seen the table before. */
  private static final class Openings {
    final List<Double> whole = new ArrayList<>();
    final List<Double> longestFrame = new ArrayList<>();
    private long peakBytes;

    void add(Child window, String table) throws IOException {
      String[] times = window.ask("open", table).split("\t", -1);
      whole.add(Double.valueOf(times[0]));
      longestFrame.add(Double.valueOf(times[1]));
      peakBytes = Math.max(peakBytes, window.peakBytes());
    }

    Measure of(List<Double> samples) {
      return new Measure(samples, Measure.Unit.SECONDS, peakBytes);
    }
  }
}
