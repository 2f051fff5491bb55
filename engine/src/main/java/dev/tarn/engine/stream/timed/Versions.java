package dev.tarn.engine.stream.timed;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Keeper;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Saved;
import dev.tarn.engine.flow.Workbench;
import java.util.List;

/**
 * What each key of a table has been over time. It remembers changes as they came, and works out the
 * versions of the keys that are asked for.
 *
 * <p>A change takes effect at its time or, if it is late, at the watermark, unless a newer one has
 * by then. A withdrawal counts if it is of its key's last row, and begins a version with no row.
 */
final class Versions implements Keeper {
  /** Of a version: tells it from all others. */
  static final String NUMBER = Sql.name("tarn:version");

  /** Of a version: the time from which it holds. */
  static final String SINCE = Sql.name("tarn:since");

  /**
   * A change's time, but never before that of its key's earlier withdrawals, or of a row that it
   * withdraws.
   */
  private static final Column RANK = new Column("tarn:rank", DataType.Simple.BIGINT);

  /** Tells whether two changes are of the same row, of which only some columns are kept. */
  private static final Column DIGEST = new Column("tarn:digest", DataType.Simple.BIGINT);

  /** What is remembered of a change besides its time and the columns that the join needs. */
  static final List<Column> COLUMNS =
      List.of(
          Gate.ARRIVAL,
          Gate.WATERMARK,
          new Column("tarn:sign", DataType.Simple.INTEGER),
          RANK,
          DIGEST);

  private static final String ARRIVAL = Sql.name(Gate.ARRIVAL.name());
  private static final String WATERMARK = Sql.name(Gate.WATERMARK.name());
  private static final String IS_REPLACED = Sql.name("tarn:replaced");

  /** Fewer changes than this are not worth a statement to be rid of. */
  private static final int FEW = 16;

  private final Side side;
  private final Backlog changes;
  private final Workbench bench;
  private final boolean withdraws;
  private final String byKey;

  /** How many changes were left when old ones last expired. */
  private long left;

  /** Takes {@code bench} for itself. */
  Versions(Side side, Workbench bench) {
    this.side = side;
    this.changes = side.backlog();
    this.bench = bench;
    this.withdraws = side.shape().input().edge().withdraws();
    this.byKey = side.shape().keys().partitionBy();
    this.left = bench.saved().as(Long.class).orElse(0L);
    bench.keep(this);
  }

  /** Remembers the step's changes, the late ones too. */
  void addFresh() {
    Gate.Admitted fresh = side.admitted();
    if (fresh.total() > 0) {
      String own = Sql.names(Column.names(side.shape().input().columns()));
      changes.add(
          "SELECT *, %s AS %s, CAST(%s AS BIGINT) AS %s FROM (%s)"
              .formatted(
                  Carried.TIME,
                  Sql.name(RANK.name()),
                  withdraws ? "hash(" + own + ") >> 1" : "0",
                  Sql.name(DIGEST.name()),
                  side.shape().keyed(fresh.all())),
          fresh.earliest(),
          fresh.latest());
    }
  }

  /** A query for the versions of some keys. One without a row has a negative sign. */
  String of(String keys) {
    return "SELECT *, row_number() OVER () AS %s FROM (%s)"
        .formatted(NUMBER, timeline(ranked(changes.matching(keys))));
  }

  /**
   * Forgets what no row from {@code time} on can ask for. That reads all changes, so it waits until
   * they have doubled.
   */
  void expire(long time) {
    if (changes.size() < 2 * left + FEW || time == Micros.START || time == Micros.END) {
      return;
    }

    String query =
        """
        WITH changes AS MATERIALIZED (%1$s),
        standing AS (
          FROM (%2$s) WHERE %3$s < %4$s QUALIFY %3$s = max(%3$s) OVER (%5$s))
        FROM changes ANTI JOIN standing ON changes.%6$s <= standing.%6$s AND %7$s
          AND changes.%8$s < standing.%8$s + CAST(standing.%9$s < 0 AS INTEGER)
        """
            .formatted(
                ranked(changes.between(Micros.START, Micros.END)),
                timeline("FROM changes"),
                SINCE,
                time,
                byKey,
                Sql.name(RANK.name()),
                side.shape().keys().alike("changes", "standing"),
                ARRIVAL,
                Carried.SIGN);
    Workbench.Held needed = bench.hold(changes.project(query));
    if (needed.count() < changes.size()) {
      changes.expire(Micros.END);
      changes.add(needed.rows(), Micros.START, side.gate().latest());
    }
    left = needed.count();
  }

  @Override
  public Saved save() {
    return Saved.of(left, List.of());
  }

  /**
   * The changes that count, with their ranks. A withdrawal may have no time later than its row's.
   * If another row then takes the key before the watermark has moved, the two are one update.
   */
  private String ranked(String rows) {
    if (!withdraws) {
      return "SELECT *, false AS %s FROM (%s)".formatted(IS_REPLACED, rows);
    }
    return """
    SELECT * REPLACE (greatest(%1$s, max(if(%2$s < 0 OR %1$s > %3$s, %1$s, NULL)) OVER arrival) AS %1$s),
      %2$s < 0 AND %3$s <= lag(%3$s) OVER arrival
        AND lead(%2$s) OVER arrival > 0 AND %4$s = lead(%4$s) OVER arrival AS %5$s
    FROM (
      SELECT * REPLACE (
        greatest(%1$s, last_value(if(%2$s > 0, %1$s, NULL) IGNORE NULLS) OVER arrival) AS %1$s)
      FROM (%6$s) WINDOW arrival AS (%7$s)
      QUALIFY %2$s > 0 OR %8$s = last_value(if(%2$s > 0, %8$s, NULL) IGNORE NULLS) OVER arrival)
    WINDOW arrival AS (%7$s)
    """
        .formatted(
            Sql.name(RANK.name()),
            Carried.SIGN,
            Carried.TIME,
            WATERMARK,
            IS_REPLACED,
            rows,
            "%s ORDER BY %s, %s, %s"
                .formatted(byKey, ARRIVAL, Carried.SIGN, Sql.name(DIGEST.name())),
            Sql.name(DIGEST.name()));
  }

  /** Those of some ranked changes that hold for any time at all. */
  private String timeline(String ranked) {
    return """
    FROM (SELECT *, greatest(%1$s, %2$s) AS %3$s FROM (%4$s) WHERE %5$s IS NOT TRUE)
    WINDOW effect AS (%6$s ORDER BY %3$s, %1$s, %7$s ROWS UNBOUNDED PRECEDING)
    QUALIFY %1$s = max(%1$s) OVER effect AND %3$s IS DISTINCT FROM lead(%3$s) OVER effect
    """
        .formatted(Sql.name(RANK.name()), WATERMARK, SINCE, ranked, IS_REPLACED, byKey, ARRIVAL);
  }
}
