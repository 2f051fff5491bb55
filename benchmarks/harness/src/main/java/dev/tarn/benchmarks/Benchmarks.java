package dev.tarn.benchmarks;

import dev.tarn.benchmarks.job.Job;
import dev.tarn.benchmarks.lab.Lab;
import dev.tarn.benchmarks.lab.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "tarn --benchmark",
    description = "Times Tarn beside its peers, checks that they agree and prints a table.",
    mixinStandardHelpOptions = true,
    showDefaultValues = true)
final class Benchmarks implements Callable<Integer> {
  @Option(names = "--rows", description = "Rows in the largest file.")
  int rows = 5_000_000;

  @Option(names = "--repeats", description = "Timed runs of each side, after one to warm up.")
  int repeats = 5;

  @Parameters(paramLabel = "JOB", description = "The jobs to run; without any, all.")
  List<String> chosen = new ArrayList<>();

  static void main(String[] arguments) {
    System.exit(new CommandLine(new Benchmarks()).execute(arguments));
  }

  @Override
  public Integer call() throws IOException {
    Map<String, Job> jobs = Job.all(rows);
    if (!jobs.keySet().containsAll(chosen) || rows < 1000 || repeats < 1) {
      System.err.println(
          "Give at least 1000 rows, at least one repeat, and jobs among " + jobs.keySet() + ".");
      return 2;
    }
    if (!chosen.isEmpty()) {
      jobs.keySet().retainAll(chosen);
    }
    var report = new Report();
    int status = 0;
    try (var lab = new Lab(Path.of(System.getProperty("tarn.checkout")), repeats)) {
      for (Map.Entry<String, Job> job : jobs.entrySet()) {
        System.err.println("Running " + job.getKey());
        try {
          job.getValue().run(lab, report);
        } catch (IOException e) {
          System.err.println("The job " + job.getKey() + " failed: " + e.getMessage());
          status = 1;
        }
      }
    }
    System.out.print(report.markdown(repeats));
    return status;
  }
}
