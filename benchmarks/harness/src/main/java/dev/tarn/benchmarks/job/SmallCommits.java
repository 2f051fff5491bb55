package dev.tarn.benchmarks.job;

import dev.tarn.benchmarks.lab.Child;
import dev.tarn.benchmarks.lab.Lab;
import dev.tarn.benchmarks.lab.Laps;
import dev.tarn.benchmarks.lab.Report;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A table that grows by small appends: their commits, time travel among them, and compaction. */
final class SmallCommits {
  private static final int ROWS = 1000;
  private static final int BATCH = 100;
  private static final int COMMITS = 500;
  private static final int TRAVELLED = 200;
  private static final int QUERIES = 20;
  private static final String COMMIT = "commit";
  private static final String TRAVEL = "travel";
  private static final String COMPACTION = "compaction";
  private static final String SUM = "SELECT count(*), sum(id), sum(amount) FROM ";

  private record Side(Laps laps, List<String> answers) {}

  private SmallCommits() {}

  static void history(Lab lab, Report report) throws IOException {
    Lakehouse lake = Lakehouse.create(lab);
    Side tarn;
    try (Child worker = lake.tarn()) {
      tarn = side(lab, worker, "bench.tarn");
    }
    Side spark;
    try (Child worker = lake.spark()) {
      spark = side(lab, worker, "bench.spark");
    }
    Lab.expect("Tarn", tarn.answers().toString(), spark.answers().toString());
    report
        .job("Commit 1,000 rows, of 500 such commits", "Tarn", tarn.laps().of(COMMIT))
        .outruns("Spark", spark.laps().of(COMMIT), 8);
    report
        .job("Sum one of the first 200 snapshots", "Tarn", tarn.laps().of(TRAVEL))
        .outruns("Spark", spark.laps().of(TRAVEL), 10);
    report
        .job("Compact the 500 files", "Tarn", tarn.laps().of(COMPACTION))
        .outruns("Spark", spark.laps().of(COMPACTION), 3);
  }

  /** A commit's cost at 200 and at 2,000 snapshots of ten files, beside the metadata's growth. */
  static void growth(Lab lab, Report report) throws IOException {
    try (Child tarn = Lakehouse.create(lab).tarn()) {
      tarn.ask(create("bench.grown", "PARTITIONED BY (shop)"));
      var laps = new Laps(tarn);
      int each = 20;
      for (int done = 0; done < 2000; done += each) {
        String part = done >= 1900 ? "large" : done >= 100 && done < 200 ? "small" : "between";
        laps.time(part, inserts("bench.grown", done, each));
      }
      Lab.expect("Tarn", tarn.ask("SELECT count(*) FROM bench.grown.files"), "20000");
      Lab.expect("Tarn", tarn.ask("SELECT count(*) FROM bench.grown"), "2000000");
      report
          .job("Commit ten files", "at 2,000 snapshots and 20,000 files", laps.of("large"))
          .staysNear("at a tenth of that", laps.of("small"), 10);
    }
  }

  private static Side side(Lab lab, Child worker, String table) throws IOException {
    var laps = new Laps(worker);
    worker.ask(create(table, ""));
    for (int done = 0; done < COMMITS; done += BATCH) {
      laps.time(COMMIT, inserts(table, done, BATCH));
    }
    List<String> snapshots =
        List.of(
            worker
                .ask(
                    "SELECT snapshot_id FROM %s.snapshots ORDER BY CAST(summary['total-records'] AS bigint)"
                        .formatted(table))
                .split("; ", -1));
    var answers = new ArrayList<String>();
    for (int round = 0; round <= lab.repeats(); round++) {
      int stride = TRAVELLED / QUERIES;
      int offset = round % stride;
      answers.addAll(
          laps.time(
              TRAVEL,
              IntStream.range(0, QUERIES)
                  // Seven shares no factor with twenty, so this visits each once, out of order.
                  .mapToObj(query -> snapshots.get(query * 7 % QUERIES * stride + offset))
                  .map(snapshot -> SUM + table + " VERSION AS OF " + snapshot)
                  .toList()));
    }
    for (int round = 0; round <= lab.repeats(); round++) {
      laps.time(COMPACTION, List.of(Lakehouse.compact(table)));
      answers.add(worker.ask(SUM + table));
      answers.add(worker.ask("SELECT count(*) FROM " + table + ".files"));
      worker.ask(
          "CALL system.rollback_to_snapshot('%s', %s)".formatted(table, snapshots.getLast()));
    }
    return new Side(laps, answers);
  }

  private static String create(String table, String partitioning) {
    return "CREATE TABLE %s (id bigint, shop int, note string, amount decimal(12,2)) USING iceberg %s %s"
        .formatted(table, partitioning, Lakehouse.PROPERTIES);
  }

  /** The hint keeps Spark to one file a commit; DuckDB takes it for a comment. */
  private static List<String> inserts(String table, int first, int count) {
    return IntStream.range(first, first + count)
        .mapToObj(
            commit ->
                """
                INSERT INTO %s SELECT /*+ COALESCE(1) */ id, CAST(id %% 10 AS int), concat('order ', id),
                  CAST(id * 37 %% 10000 * 0.01 AS decimal(12,2)) FROM range(%s, %s) AS r(id)
                """
                    .formatted(table, commit * ROWS, (commit + 1) * ROWS))
        .toList();
  }
}
