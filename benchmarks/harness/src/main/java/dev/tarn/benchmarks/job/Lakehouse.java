package dev.tarn.benchmarks.job;

import dev.tarn.benchmarks.lab.Child;
import dev.tarn.benchmarks.lab.Lab;
import dev.tarn.benchmarks.worker.SqlWorker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A project in whose lake Tarn and Spark take turns to run the same SQL. */
record Lakehouse(Lab lab, Path project) {
  /** What every table is created with, so that both sides write the same kinds of file. */
  static final String PROPERTIES =
      """
      TBLPROPERTIES ('format-version' = '2', 'write.merge.mode' = 'merge-on-read',
        'write.parquet.compression-codec' = 'zstd', 'write.parquet.compression-level' = '1')
      """;

  static Lakehouse create(Lab lab) throws IOException {
    Path project = lab.newFolder();
    Files.writeString(project.resolve("tarn.yaml"), "tarn: 1\nname: bench\n");
    return new Lakehouse(lab, project);
  }

  Child tarn() throws IOException {
    return lab.worker(SqlWorker.class, project.toString());
  }

  Child spark() throws IOException {
    return lab.spark(project);
  }

  /** The statement that rewrites all of a table's files. */
  static String compact(String table) {
    return "CALL system.rewrite_data_files(table => '%s', options => map('rewrite-all', 'true'))"
        .formatted(table);
  }
}
