package dev.tarn.benchmarks.job;

import dev.tarn.benchmarks.lab.Lab;
import dev.tarn.benchmarks.lab.Lab.Outcome;
import dev.tarn.benchmarks.lab.Measure;
import dev.tarn.benchmarks.lab.Report;
import java.io.IOException;

/** The first rows after a filter, from a file never seen before. Its size should hardly matter. */
record Preview(Csv small, Csv large) implements Job {
  @Override
  public void run(Lab lab, Report report) throws IOException {
    report
        .job("Plan and preview 100 rows", large.describe(lab), preview(lab, large))
        .also(small.describe(lab), preview(lab, small));
  }

  private static Measure preview(Lab lab, Csv csv) throws IOException {
    var project =
        new CsvProject(lab, csv, "", "paid: {type: filter, from: source, where: status = 'paid'}");
    Outcome preview = project.time("preview", "paid", "100");
    Lab.expect("Tarn", preview.answer(), "100");
    return preview.measure();
  }
}
