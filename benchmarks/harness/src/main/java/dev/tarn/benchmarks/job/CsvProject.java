package dev.tarn.benchmarks.job;

import dev.tarn.benchmarks.lab.Child;
import dev.tarn.benchmarks.lab.Lab;
import dev.tarn.benchmarks.lab.Lab.Outcome;
import dev.tarn.benchmarks.lab.Measure;
import dev.tarn.benchmarks.worker.TarnWorker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A Tarn project whose pipeline {@code main} begins with the node {@code source}, which reads a CSV
 * file with default settings.
 *
 * @param settings further lines of {@code tarn.yaml}
 * @param nodes the other nodes, as YAML with no indent
 */
record CsvProject(Lab lab, Csv csv, String settings, String nodes) implements Lab.Preparation {
  /** A project that appends the file to the table {@code bench.loaded}. */
  static CsvProject loading(Lab lab, Csv csv, String settings, String partitions) {
    return new CsvProject(
        lab,
        csv,
        settings,
        "sink: {type: write-table, from: source, table: bench.loaded, mode: append, partition-by: [%s]}"
            .formatted(partitions));
  }

  @Override
  public void prepare(Path folder) throws IOException {
    Files.writeString(folder.resolve("tarn.yaml"), "tarn: 1\nname: bench\n" + settings);
    Files.createLink(folder.resolve("source.csv"), csv.file(lab));
    Files.writeString(
        Files.createDirectory(folder.resolve("pipelines")).resolve("main.yaml"),
        "tarn: 1\nnodes:\n  source: {type: read-file, path: source.csv}\n" + nodes.indent(2));
  }

  /** Times a request to the engine in a JVM that is already warm. */
  Outcome time(String verb, String... arguments) throws IOException {
    try (Child tarn = lab.worker(TarnWorker.class)) {
      return lab.time(
          tarn, this, folder -> tarn.ask(verb, folder.toString(), String.join("\t", arguments)));
    }
  }

  /** The measure of a load, once its table is seen to hold the file's rows. */
  Measure checked(Outcome load) throws IOException {
    String printed =
        lab.tarn(load.folder(), "sql", "--format", "csv", csv.digestQuery("bench.loaded"));
    Lab.expect("Tarn", printed.lines().toList().getLast(), csv.digest());
    return load.measure();
  }
}
