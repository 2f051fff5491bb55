package dev.tarn.benchmarks.job;

import dev.tarn.benchmarks.lab.Lab;
import dev.tarn.benchmarks.lab.Report;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * A sum for each of 10,000 keys in each minute, over 10,000 events a second, up to 3 s out of
 * order.
 */
record Tumbling(long events) implements Job {
  @Override
  public void run(Lab lab, Report report) throws IOException {
    var clicks =
        new StreamRace.Events(
            "clicks",
            "account BIGINT, amount BIGINT, ts TIMESTAMP(3)",
            """
            SELECT hash(n, 'account') % 10000, hash(n, 'amount') % 1000,
              TIMESTAMP '2026-01-01' + to_milliseconds(n // 10 - CAST(hash(n) % 3000 AS BIGINT)) FROM numbers
            """);
    var sums =
        new StreamRace.Query(
            "sums",
            "window_start TIMESTAMP(3), account BIGINT, total BIGINT",
            """
            sums: {type: window, from: clicks, window: tumbling, size: 1m, allowed-lateness: 0s, by: [account], compute: {total: sum(amount)}}
            result: {type: write-table, from: sums, table: bench.result, mode: append}
            """,
            """
            SELECT window_start, account, sum(amount)
            FROM TABLE(TUMBLE(TABLE clicks, DESCRIPTOR(ts), INTERVAL '1' MINUTE))
            GROUP BY window_start, window_end, account
            """,
            false);
    StreamRace.Result result =
        new StreamRace(lab, List.of(clicks), events).run(List.of(sums)).getFirst();
    report
        .job(
            String.format(Locale.ROOT, "Keyed tumbling sum of %,d events", events),
            "Tarn",
            result.tarn())
        .outruns("Flink", result.flink(), 3);
  }
}
