package dev.tarn.benchmarks.job;

import dev.tarn.benchmarks.lab.Lab;
import dev.tarn.benchmarks.lab.Report;
import java.io.IOException;

/** A load under a {@code memory-limit} that the full-sized file exceeds. */
record MemoryLimit(Csv csv) implements Job {
  private static final String LIMIT = "200MB";

  @Override
  public void run(Lab lab, Report report) throws IOException {
    String settings = "memory-limit: " + LIMIT + "\n";
    CsvProject plain = CsvProject.loading(lab, csv, settings, "");
    CsvProject byMonth = CsvProject.loading(lab, csv, settings, "month(ts)");
    report
        .job(
            "Load " + csv.describe(lab) + ", with a limit of " + LIMIT,
            "Tarn",
            plain.checked(plain.time("run")))
        .also("Tarn, into 24 months", byMonth.checked(byMonth.time("run")));
  }
}
