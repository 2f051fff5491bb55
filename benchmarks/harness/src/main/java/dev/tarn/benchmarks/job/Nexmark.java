package dev.tarn.benchmarks.job;

import static java.util.stream.Collectors.joining;

import dev.tarn.benchmarks.job.StreamRace.Events;
import dev.tarn.benchmarks.job.StreamRace.Query;
import dev.tarn.benchmarks.lab.Lab;
import dev.tarn.benchmarks.lab.Measure;
import dev.tarn.benchmarks.lab.Report;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Nine of Nexmark's queries. Of fifty events one is a person, three are auctions and the rest are
 * bids, at 10,000 a second, with Nexmark's sizes and its hot auctions, sellers and bidders.
 */
record Nexmark(long events) implements Job {
  private static final String TIME = "TIMESTAMP '2026-01-01' + to_milliseconds(n // 10)";
  private static final String APPEND =
      "result: {type: write-table, from: last, table: bench.result, mode: append}\n";
  private static final String UPSERT = APPEND.replace("append", "upsert");

  private static final List<Events> INPUTS =
      List.of(
          new Events(
              "person",
              "id BIGINT, name STRING, email STRING, card STRING, city STRING, state STRING, ts"
                  + " TIMESTAMP(3), extra STRING",
              """
              SELECT n // 50, 'Person ' || hash(n) %% 1000, md5(n::VARCHAR)[:7] || '@example.com', 'card ' || hash(n, 'card') %% 10000000000000000,
                ['Phoenix', 'Portland', 'Boise', 'Seattle', 'Cheyenne'][1 + CAST(hash(n, 'city') %% 5 AS INT)],
                ['AZ', 'CA', 'ID', 'OR', 'WA', 'WY'][1 + CAST(hash(n, 'state') %% 6 AS INT)], %s, %s
              FROM numbers WHERE n %% 50 = 0
              """
                  .formatted(TIME, filler(110))),
          new Events(
              "auction",
              "id BIGINT, item STRING, description STRING, opening BIGINT, reserve BIGINT, ts"
                  + " TIMESTAMP(3), expires TIMESTAMP(3), seller BIGINT, category BIGINT, extra"
                  + " STRING",
              """
              SELECT n // 50 * 3 + n %% 50 - 1, 'item ' || md5(n::VARCHAR)[:12], %2$s, hash(n) %% 100000, 100000 + hash(n, 'reserve') %% 100000,
                %1$s, %1$s + to_milliseconds(1 + CAST(hash(n, 'length') %% 333 AS INT)), %4$s, 10 + hash(n, 'category') %% 5, %3$s
              FROM numbers WHERE n %% 50 BETWEEN 1 AND 3
              """
                  .formatted(TIME, filler(50), filler(350), recent("n // 50", 4, 1000, "seller"))),
          new Events(
              "bid",
              "auction BIGINT, bidder BIGINT, price BIGINT, channel STRING, url STRING, ts"
                  + " TIMESTAMP(3), extra STRING",
              """
              SELECT %s, %s, CAST(round(100 * pow(10, hash(n, 'price') %% 6000000 / 1e6)) AS BIGINT),
                'channel-' || hash(n) %% 10000, 'https://example.com/item?channel=' || hash(n) %% 10000, %s, %s
              FROM numbers WHERE n %% 50 > 3
              """
                  .formatted(
                      recent("n // 50 * 3 + 2", 2, 100, "auction"),
                      recent("n // 50", 4, 1000, "bidder"),
                      TIME,
                      filler(20))));

  private static final List<Query> QUERIES =
      List.of(
          new Query(
              "q0",
              "auction BIGINT, bidder BIGINT, price BIGINT, ts TIMESTAMP(3), extra STRING",
              "last: {type: select, from: bid, columns: [auction, bidder, price, ts, extra]}\n"
                  + APPEND,
              "SELECT auction, bidder, price, ts, extra FROM bid",
              false),
          new Query(
              "q1",
              "auction BIGINT, bidder BIGINT, price DECIMAL(23,3), ts TIMESTAMP(3), extra STRING",
              "last: {type: sql, from: bid, query: 'SELECT auction, bidder, 0.908 * price AS price,"
                  + " ts, extra FROM bid'}\n"
                  + APPEND,
              "SELECT auction, bidder, 0.908 * price, ts, extra FROM bid",
              false),
          new Query(
              "q2",
              "auction BIGINT, price BIGINT",
              "last: {type: sql, from: bid, query: 'SELECT auction, price FROM bid WHERE auction %"
                  + " 123 = 0'}\n"
                  + APPEND,
              "SELECT auction, price FROM bid WHERE MOD(auction, 123) = 0",
              false),
          new Query(
              "q3",
              "name STRING, city STRING, state STRING, id BIGINT",
              """
              a: {type: sql, from: auction, query: 'SELECT id, seller FROM auction WHERE category = 10'}
              p: {type: sql, from: person, query: "SELECT id, name, city, state FROM person WHERE state IN ('OR', 'ID', 'CA')"}
              last: {type: join, from: [a, p], match: a.seller = p.id, columns: {name: p.name, city: p.city, state: p.state, id: a.id}}
              """
                  + APPEND,
              """
              SELECT p.name, p.city, p.state, a.id FROM auction a JOIN person p ON a.seller = p.id
              WHERE a.category = 10 AND p.state IN ('OR', 'ID', 'CA')
              """,
              false),
          new Query(
              "q4",
              "category BIGINT, average BIGINT",
              """
              bids:
                type: join
                from: [auction, bid]
                match: auction.id = bid.auction AND bid.ts BETWEEN auction.ts AND auction.expires
                columns: {id: auction.id, category: auction.category, price: bid.price}
              won: {type: aggregate, from: bids, by: [id, category], compute: {price: max(price)}}
              last: {type: aggregate, from: won, by: [category], compute: {average: sum(price) // count(*)}}
              """
                  + UPSERT,
              """
              SELECT category, avg(price) FROM (
                SELECT max(b.price) AS price, a.category FROM auction a, bid b
                WHERE a.id = b.auction AND b.ts BETWEEN a.ts AND a.expires GROUP BY a.id, a.category)
              GROUP BY category
              """,
              true),
          new Query(
              "q5",
              "auction BIGINT, bids BIGINT",
              """
              counts: {type: window, from: bid, window: hopping, size: 10s, slide: 2s, allowed-lateness: 0s, by: [auction], compute: {bids: count(*)}}
              most: {type: window, from: counts, window: tumbling, size: 2s, allowed-lateness: 0s, compute: {top: max(bids)}}
              last: {type: join, from: [counts, most], match: counts.window_end = most.window_end AND counts.bids = most.top, columns: {auction: counts.auction, bids: counts.bids}}
              """
                  + APPEND,
              """
              WITH counts AS (
                SELECT auction, count(*) AS bids, window_start, window_end
                FROM TABLE(HOP(TABLE bid, DESCRIPTOR(ts), INTERVAL '2' SECOND, INTERVAL '10' SECOND))
                GROUP BY auction, window_start, window_end)
              SELECT c.auction, c.bids FROM counts c
              JOIN (SELECT max(bids) AS top, window_start, window_end FROM counts GROUP BY window_start, window_end) m
              ON c.window_start = m.window_start AND c.window_end = m.window_end AND c.bids >= m.top
              """,
              false),
          new Query(
              "q7",
              "auction BIGINT, price BIGINT, bidder BIGINT, ts TIMESTAMP(3), extra STRING",
              """
              most: {type: window, from: bid, window: tumbling, size: 10s, allowed-lateness: 0s, compute: {top: max(price)}}
              last:
                type: join
                from: [bid, most]
                within: 10s
                match: bid.price = most.top AND bid.ts BETWEEN most.window_start AND most.window_end
                columns: {auction: bid.auction, price: bid.price, bidder: bid.bidder, ts: bid.ts, extra: bid.extra}
              """
                  + APPEND,
              """
              SELECT b.auction, b.price, b.bidder, b.ts, b.extra FROM bid b JOIN (
                SELECT max(price) AS top, window_end AS ts
                FROM TABLE(TUMBLE(TABLE bid, DESCRIPTOR(ts), INTERVAL '10' SECOND)) GROUP BY window_start, window_end) m
              ON b.price = m.top WHERE b.ts BETWEEN m.ts - INTERVAL '10' SECOND AND m.ts
              """,
              false),
          new Query(
              "q8",
              "id BIGINT, name STRING, window_start TIMESTAMP(3)",
              """
              p: {type: window, from: person, window: tumbling, size: 10s, allowed-lateness: 0s, by: [id, name], compute: {n: count(*)}}
              a: {type: window, from: auction, window: tumbling, size: 10s, allowed-lateness: 0s, by: [seller], compute: {n: count(*)}}
              last: {type: join, from: [p, a], match: p.id = a.seller AND p.window_start = a.window_start, columns: {id: p.id, name: p.name, window_start: p.window_start}}
              """
                  + APPEND,
              """
              SELECT p.id, p.name, p.window_start FROM (
                SELECT id, name, window_start, window_end
                FROM TABLE(TUMBLE(TABLE person, DESCRIPTOR(ts), INTERVAL '10' SECOND))
                GROUP BY id, name, window_start, window_end) p
              JOIN (
                SELECT seller, window_start, window_end
                FROM TABLE(TUMBLE(TABLE auction, DESCRIPTOR(ts), INTERVAL '10' SECOND))
                GROUP BY seller, window_start, window_end) a
              ON p.id = a.seller AND p.window_start = a.window_start AND p.window_end = a.window_end
              """,
              false),
          new Query(
              "q11",
              "bidder BIGINT, bids BIGINT, window_start TIMESTAMP(3), window_end TIMESTAMP(3)",
              "last: {type: window, from: bid, window: session, gap: 10s, allowed-lateness: 0s, by:"
                  + " [bidder], compute: {bids: count(*)}}\n"
                  + APPEND,
              """
              SELECT bidder, count(*), SESSION_START(ts, INTERVAL '10' SECOND), SESSION_END(ts, INTERVAL '10' SECOND)
              FROM bid GROUP BY bidder, SESSION(ts, INTERVAL '10' SECOND)
              """,
              false));

  @Override
  public void run(Lab lab, Report report) throws IOException {
    List<StreamRace.Result> results = new StreamRace(lab, INPUTS, events).run(QUERIES);
    report
        .job(
            String.format(Locale.ROOT, "Nexmark over %,d events: geometric mean", events),
            "Tarn",
            mean(results, StreamRace.Result::tarn))
        .outruns("Flink", mean(results, StreamRace.Result::flink), 3);
    for (StreamRace.Result result : results) {
      report
          .job("Nexmark " + result.query().name(), "Tarn", result.tarn())
          .outruns("Flink", result.flink(), 1);
    }
  }

  private static Measure mean(
      List<StreamRace.Result> results, Function<StreamRace.Result, Measure> side) {
    double logarithm =
        results.stream()
            .map(side)
            .mapToDouble(measure -> Math.log(measure.median()))
            .average()
            .orElseThrow();
    return new Measure(
        List.of(Math.exp(logarithm)),
        Measure.Unit.SECONDS,
        side.apply(results.getLast()).peakBytes());
  }

  /** Text that compresses about as badly as random letters. */
  private static String filler(int length) {
    return IntStream.rangeClosed(0, length / 32)
        .mapToObj(i -> "md5(n || 'x" + length + i + "')")
        .collect(joining(" || ", "('x' || ", ")[:" + length + "]"));
  }

  /**
   * One of the latest ids: in all but one of {@code ratio} cases the hot one, a multiple of 100.
   */
  private static String recent(String latest, int ratio, int among, String salt) {
    return "CASE WHEN hash(n, '%4$s') %% %2$s > 0 THEN (%1$s) // 100 * 100 ELSE greatest(0, %1$s - CAST(hash('%4$s', n) %% %3$s AS BIGINT)) END"
        .formatted(latest, ratio, among, salt);
  }
}
