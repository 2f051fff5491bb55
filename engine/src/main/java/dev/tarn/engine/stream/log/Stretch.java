package dev.tarn.engine.stream.log;

import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.table.TableCommits;

/** What takes a table from one snapshot to another, as rows at places that a restart keeps. */
sealed interface Stretch {
  long extent();

  /** A query for the rows at some places, with {@link Carried#PLACE} from 0 and their signs. */
  String slice(long from, long to);

  /** Whether each place has a row. */
  boolean isDense();

  /** Rows that are only added, read from their files. */
  record Added(TableCommits.Places places) implements Stretch {
    @Override
    public long extent() {
      return places.extent();
    }

    @Override
    public String slice(long from, long to) {
      return "SELECT *, 1 AS %s FROM (%s)"
          .formatted(Carried.SIGN, places.slice(from, to, Carried.PLACE));
    }

    @Override
    public boolean isDense() {
      return places.isDense();
    }
  }

  /**
   * The difference between two snapshots, in a temporary table. All withdrawals come first, so that
   * none follows the row that takes its place, by whatever key a later node tells rows apart.
   */
  record Changed(String table, long extent) implements Stretch {
    /** Runs a query for {@link TableCommits#changes}. */
    static Changed of(Origin origin, Workbench bench, String changes) {
      String own = Sql.names(Column.names(origin.columns()));
      String table = bench.freeName();
      long rows =
          bench
              .session()
              .update(
                  """
                  CREATE TEMPORARY TABLE %1$s AS
                  SELECT %2$s, row_number() OVER () - 1 AS %3$s, if(%4$s = 'INSERT', 1, -1) AS %4$s
                  FROM (SELECT * FROM (%5$s) AS changes(%2$s, %4$s) ORDER BY %4$s, %6$s%2$s)\
                  """
                      .formatted(
                          table,
                          own,
                          Carried.PLACE,
                          Carried.SIGN,
                          changes,
                          origin.times().map(column -> Sql.name(column.name()) + ", ").orElse("")));
      return new Changed(table, rows);
    }

    @Override
    public String slice(long from, long to) {
      return "SELECT * REPLACE (%1$s - %2$d AS %1$s) FROM %4$s AS c WHERE c.%1$s >= %2$d AND c.%1$s < %3$d"
          .formatted(Carried.PLACE, from, to, table);
    }

    @Override
    public boolean isDense() {
      return true;
    }
  }
}
