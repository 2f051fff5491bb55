package dev.tarn.benchmarks.job;

import dev.tarn.benchmarks.lab.Child;
import dev.tarn.benchmarks.lab.Lab;
import dev.tarn.benchmarks.lab.Measure;
import dev.tarn.benchmarks.lab.Report;
import dev.tarn.benchmarks.worker.StreamWorker;
import dev.tarn.benchmarks.worker.TarnWorker;
import dev.tarn.engine.data.Counts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What a stream costs as it grows: its memory, its steps, and the delay to a commit. */
record LongStreams(int rows) {
  private static final int STEP_ROWS = 1000;
  private static final int STEPS = 100;

  /** One run each, in a process of its own, for its peak memory. */
  void memory(Lab lab, Report report) throws IOException {
    Measure longer = windowed(lab, 20L * rows);
    report
        .job("Tumbling sums of generated events, once", Counts.of(20L * rows, "event"), longer)
        .also(Counts.of(4L * rows, "event"), windowed(lab, 4L * rows));
  }

  void steps(Lab lab, Report report) throws IOException {
    Measure large = stepped(lab, rows);
    report
        .job("A step of 1,000 rows into sums by key", "after " + Counts.of(rows, "row"), large)
        .staysNear("after " + Counts.of(rows / 100, "row"), stepped(lab, rows / 100), 3);
  }

  static void delay(Lab lab, Report report) throws IOException {
    Path project = lab.newFolder();
    Files.writeString(project.resolve("in.csv"), "id,n\n-1,1\n");
    write(
        project,
        "step",
        """
        lines: {type: watch-files, path: in.csv}
        out: {type: write-table, from: lines, table: bench.result}
        """);
    try (Child tarn = lab.worker(StreamWorker.class)) {
      Measure delays = measure(tarn, tarn.ask("delays", project.toString(), "100"));
      Lab.expect("Tarn", value(lab, project, "count(*)"), "102");
      report.job("From a file's new line to its commit, with `checkpoint: step`", "Tarn", delays);
    }
  }

  private static Measure windowed(Lab lab, long events) throws IOException {
    Path project = lab.newFolder();
    write(
        project,
        "5s",
        """
        orders: {type: generate, rows: %s, rate: 10000, keys: 10000, disorder: 3s}
        sums: {type: window, from: orders, window: tumbling, size: 1m, by: [customer_id], compute: {n: count(*), total: sum(amount)}}
        out: {type: write-table, from: sums, table: bench.result, mode: upsert}
        """
            .formatted(events));
    try (Child tarn = lab.worker(TarnWorker.class)) {
      long start = System.nanoTime();
      tarn.ask("drain", project.toString());
      Measure measure = measure(tarn, Double.toString((System.nanoTime() - start) / 1e9));
      Lab.expect("Tarn", value(lab, project, "sum(n)"), Long.toString(events));
      return measure;
    }
  }

  private static Measure stepped(Lab lab, int before) throws IOException {
    String nodes =
        """
        orders: {type: generate, rows: %s, keys: %s}
        sums: {type: aggregate, from: orders, by: [customer_id], compute: {n: count(*), total: sum(amount)}}
        out: {type: write-table, from: sums, table: bench.result, mode: upsert}
        """;
    Path project = lab.newFolder();
    try (Child tarn = lab.worker(StreamWorker.class)) {
      write(project, "5s", nodes.formatted(before, before));
      tarn.ask("steps", project.toString(), "1000000");
      write(project, "5s", nodes.formatted(before + STEPS * STEP_ROWS, before));
      Measure steps =
          measure(tarn, tarn.ask("steps", project.toString(), Integer.toString(STEP_ROWS)));
      Lab.expect(
          "Tarn", value(lab, project, "sum(n)"), Integer.toString(before + STEPS * STEP_ROWS));
      return steps;
    }
  }

  private static Measure measure(Child worker, String seconds) {
    return new Measure(
        Stream.of(seconds.split(" ", -1)).map(Double::valueOf).toList(),
        Measure.Unit.SECONDS,
        worker.peakBytes());
  }

  private static String value(Lab lab, Path project, String aggregate) throws IOException {
    return lab.tarn(project, "sql", "--format", "csv", "SELECT " + aggregate + " FROM bench.result")
        .lines()
        .toList()
        .getLast();
  }

  static void write(Path project, String checkpoint, String nodes) throws IOException {
    Files.writeString(project.resolve("tarn.yaml"), "tarn: 1\nname: bench\n");
    Files.writeString(
        Files.createDirectories(project.resolve("pipelines")).resolve("main.yaml"),
        "tarn: 1\ncheckpoint: " + checkpoint + "\nnodes:\n" + nodes.indent(2));
  }
}
