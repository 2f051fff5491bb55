package dev.tarn.benchmarks.job;

import dev.tarn.benchmarks.lab.Child;
import dev.tarn.benchmarks.lab.Lab;
import dev.tarn.benchmarks.lab.Lab.Outcome;
import dev.tarn.benchmarks.lab.Measure;
import dev.tarn.benchmarks.lab.Report;
import dev.tarn.benchmarks.worker.WindowWorker;
import java.io.IOException;
import java.nio.file.Path;

/** Jobs on a pipeline of 300 nodes: a source, and thirteen chains of 23 that start from it. */
final class LargePipeline {
  private static final int CHAINS = 13;
  private static final int CHAIN_LENGTH = 23;

  private LargePipeline() {}

  static void plan(Lab lab, Report report) throws IOException {
    Outcome plan = project(lab).time("plan");
    Lab.expect("Tarn", plan.answer(), "[]");
    report.job("Open and plan 300 nodes", "Tarn", plan.measure());
  }

  static void pan(Lab lab, Report report) throws IOException {
    Path folder = lab.newFolder();
    project(lab).prepare(folder);
    try (Child window = lab.worker(WindowWorker.class)) {
      Measure empty = lab.frameRate(window, "empty");
      Lab.expect("The canvas", window.ask("open", folder.toString()), "300");
      window.ask("fit");
      Measure fitted = lab.frameRate(window, "pan");
      window.ask("actual-size");
      Measure actualSize = lab.frameRate(window, "pan");
      report.job("Pan 300 nodes at 100%", "Tarn", actualSize).outruns("Empty window", empty, 0.95);
      report
          .job("Pan 300 nodes, zoomed to fit", "Tarn", fitted)
          .outruns("Empty window", empty, 0.95);
    }
  }

  private static CsvProject project(Lab lab) {
    var nodes = new StringBuilder();
    for (int chain = 0; chain < CHAINS; chain++) {
      String from = "source";
      for (int step = 0; step < CHAIN_LENGTH; step++) {
        String name = "step_" + chain + "_" + step;
        nodes.append(name + ": {from: " + from + ", " + settings(name, step) + "}\n");
        from = name;
      }
    }
    return new CsvProject(lab, Csv.orders(1000), "", nodes.toString());
  }

  private static String settings(String name, int step) {
    if (step == CHAIN_LENGTH - 1) {
      return "type: write-table, mode: overwrite, table: bench." + name;
    }
    if (step == CHAIN_LENGTH - 2) {
      return "type: aggregate, by: [country], compute: {total: sum(amount)}";
    }
    return step % 2 == 0
        ? "type: filter, where: quantity <> " + step
        : "type: derive, set: {" + name + ": quantity + " + step + "}";
  }
}
