package dev.tarn.benchmarks.job;

import dev.tarn.benchmarks.lab.Lab;
import dev.tarn.benchmarks.lab.Lab.Outcome;
import dev.tarn.benchmarks.lab.Report;
import java.io.IOException;

/** Whole processes with next to nothing to do. */
final class StartUp {
  private StartUp() {}

  static void commands(Lab lab, Report report) throws IOException {
    CsvProject project = CsvProject.loading(lab, Csv.orders(1000), "", "");
    Report.Sides sides =
        report.job("Whole commands", "`tarn --help`", lab.timeCommand(_ -> {}, "--help").measure());
    Outcome query = lab.timeCommand(project, "sql", "--format", "csv", "select 1");
    Lab.expect("Tarn", query.answer().lines().toList().getLast(), "1");
    sides.also("`tarn sql \"select 1\"`", query.measure());
    sides.also("`tarn run`, 1,000 rows", project.checked(lab.timeCommand(project, "run", "main")));
  }
}
