package dev.tarn.benchmarks.job;

import dev.tarn.benchmarks.lab.Child;
import dev.tarn.benchmarks.lab.Lab;
import dev.tarn.benchmarks.lab.Laps;
import dev.tarn.benchmarks.lab.Report;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * Ten merges into a large table, each of a hundredth as many rows, and then its compaction. Of the
 * changes, eight in ten update a row, one deletes one and one adds one; their keys are scattered.
 *
 * @param byMonth whether the table has 24 partitions
 */
record Merges(Csv csv, int rows, boolean byMonth) implements Job {
  private static final int MERGES = 10;
  private static final String MERGE = "merge";
  private static final String COMPACTION = "compaction";

  private record Side(Laps laps, String digest) {}

  @Override
  public void run(Lab lab, Report report) throws IOException {
    Lakehouse lake = Lakehouse.create(lab);
    CsvProject.loading(lab, csv, "", "").prepare(lake.project());
    lab.tarn(lake.project(), "run", "main");
    for (int merge = 0; merge < MERGES; merge++) {
      lab.tarn(lake.project(), "sql", changes(merge));
    }
    Side tarn;
    try (Child worker = lake.tarn()) {
      tarn = side(lab, worker, "tarn");
    }
    Side spark;
    try (Child worker = lake.spark()) {
      spark = side(lab, worker, "spark");
    }
    Lab.expect("Tarn", tarn.digest(), spark.digest());
    String table = csv.describe(lab) + (byMonth ? ", in 24 months" : "");
    report
        .job(
            String.format(Locale.ROOT, "MERGE %,d rows into %s", rows / 100, table),
            "Tarn",
            tarn.laps().of(MERGE))
        .outruns("Spark", spark.laps().of(MERGE), 10);
    report
        .job("Compact it after ten merges", "Tarn", tarn.laps().of(COMPACTION))
        .outruns("Spark", spark.laps().of(COMPACTION), 5);
  }

  /** Each change takes its values from the row after its key, so that an update changes them. */
  private String changes(int merge) {
    return """
    CREATE TABLE bench.changes%1$s AS
    SELECT * REPLACE (CASE WHEN kind = 1 THEN id + %2$s * (%1$s + 1) ELSE id - 1 END AS id)
    FROM (SELECT *, CAST(hash(id, %1$s, 'kind') %% 10 AS int) AS kind FROM bench.loaded
          WHERE id > 0 ORDER BY hash(id, %1$s) LIMIT %3$s)
    """
        .formatted(merge, rows, rows / 100);
  }

  private Side side(Lab lab, Child worker, String name) throws IOException {
    var laps = new Laps(worker);
    String digest = "";
    for (int round = 0; round <= lab.repeats(); round++) {
      String table = "bench." + name + round;
      worker.ask(
          "CREATE TABLE %s USING iceberg %s %s AS SELECT * FROM bench.loaded"
              .formatted(
                  table, byMonth ? "PARTITIONED BY (months(ts))" : "", Lakehouse.PROPERTIES));
      laps.time(MERGE, IntStream.range(0, MERGES).mapToObj(it -> merge(table, it)).toList());
      digest = worker.ask(csv.digestQuery(table));
      laps.time(COMPACTION, List.of(Lakehouse.compact(table)));
      Lab.expect(name + ", after compacting,", worker.ask(csv.digestQuery(table)), digest);
    }
    return new Side(laps, digest);
  }

  private static String merge(String table, int merge) {
    return """
    MERGE INTO %s t USING bench.changes%s s ON t.id = s.id
    WHEN MATCHED AND s.kind = 0 THEN DELETE
    WHEN MATCHED THEN UPDATE SET *
    WHEN NOT MATCHED THEN INSERT *
    """
        .formatted(table, merge);
  }
}
