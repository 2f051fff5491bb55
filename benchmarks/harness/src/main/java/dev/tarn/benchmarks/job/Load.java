package dev.tarn.benchmarks.job;

import dev.tarn.benchmarks.lab.Child;
import dev.tarn.benchmarks.lab.Lab;
import dev.tarn.benchmarks.lab.Lab.Outcome;
import dev.tarn.benchmarks.lab.Measure;
import dev.tarn.benchmarks.lab.Report;
import dev.tarn.benchmarks.worker.DuckDbWorker;
import dev.tarn.engine.data.Sql;
import java.io.IOException;

/** A CSV file into a new table. The peers are told the schema; Tarn works it out. */
record Load(Csv csv, boolean byMonth) implements Job {
  @Override
  public void run(Lab lab, Report report) throws IOException {
    CsvProject project = CsvProject.loading(lab, csv, "", byMonth ? "month(ts)" : "");
    String title = "Load " + csv.describe(lab) + (byMonth ? ", into 24 months" : "");
    Report.Sides sides = report.job(title, "Tarn", project.checked(project.time("run")));
    sides.also("Tarn, whole process", project.checked(lab.timeCommand(project, "run", "main")));
    sides.staysNear("DuckDB COPY", duckDb(lab), 1.25);
    sides.outruns("Spark", spark(lab), 4);
  }

  private Measure duckDb(Lab lab) throws IOException {
    String query =
        "SELECT *%s FROM read_csv(%s, auto_detect = false, header = true, columns = {%s})"
            .formatted(
                byMonth ? ", year(ts) * 12 + month(ts) AS month" : "",
                Sql.text(csv.file(lab).toString()),
                csv.columns("%s: '%s'"));
    try (Child duckDb = lab.worker(DuckDbWorker.class)) {
      Outcome copy =
          lab.time(
              duckDb,
              _ -> {},
              folder ->
                  duckDb.ask(
                      "COPY (%s) TO %s (FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1%s)"
                          .formatted(
                              query,
                              Sql.text(
                                  folder.resolve(byMonth ? "months" : "all.parquet").toString()),
                              byMonth ? ", PARTITION_BY (month)" : "")));
      String files = Sql.text(copy.folder() + "/**/*.parquet");
      Lab.expect("DuckDB", duckDb.ask(csv.digestQuery(files)), csv.digest());
      return copy.measure();
    }
  }

  private Measure spark(Lab lab) throws IOException {
    String columns = csv.columns("%s %s").replace("TIMESTAMP", "TIMESTAMP_NTZ");
    // Without a distribution and with fan-out, each task writes its partitions with no shuffle.
    String create =
        """
        CREATE TABLE bench.loaded (%s) USING iceberg %s TBLPROPERTIES (
          'write.parquet.compression-codec' = 'zstd', 'write.parquet.compression-level' = '1',
          'write.distribution-mode' = 'none', 'write.spark.fanout.enabled' = 'true')
        """
            .formatted(columns, byMonth ? "PARTITIONED BY (months(ts))" : "");
    try (Child spark = Lakehouse.create(lab).spark()) {
      spark.ask(
          """
          CREATE TEMPORARY VIEW source (%s) USING csv
          OPTIONS (path '%s', header true, escape '"', timestampNTZFormat 'yyyy-MM-dd HH:mm:ss')
          """
              .formatted(columns, csv.file(lab).toString().replace('\\', '/')));
      Outcome insert =
          lab.time(
              spark,
              _ -> {
                spark.ask("DROP TABLE IF EXISTS bench.loaded");
                spark.ask(create);
              },
              _ -> spark.ask("INSERT INTO bench.loaded SELECT * FROM source"));
      Lab.expect("Spark", spark.ask(csv.digestQuery("bench.loaded")), csv.digest());
      return insert.measure();
    }
  }
}
