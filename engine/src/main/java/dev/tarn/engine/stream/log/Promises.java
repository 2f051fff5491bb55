package dev.tarn.engine.stream.log;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Counts;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.problem.TarnException;
import dev.tarn.engine.table.RowFilter;
import dev.tarn.engine.table.TableCommits;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/**
 * Checks that a followed table is what the nodes after it take it for.
 *
 * @param key empty if they rely on none
 */
record Promises(Origin origin, boolean isAppendOnly, List<String> key, Session session) {
  /** Rows that were given in some columns can be withdrawn only in the same. */
  void requireColumns(Map<String, Integer> given, TableCommits now) {
    Map<String, Integer> present = now.fieldIds();
    given.forEach(
        (column, id) -> {
          if (!isAppendOnly && !id.equals(present.get(column))) {
            throw TarnException.failed(
                "The column %s of %s has been dropped, renamed or replaced, so the rows that this stream has read can no longer be withdrawn. Undo that change, or start over with --reset."
                    .formatted(column, origin.table()));
          }
        });
  }

  /** Throws if a stretch that leads to a snapshot breaks a promise. */
  void check(Stretch stretch, TableCommits table, OptionalLong to) {
    if (stretch.extent() == 0) {
      return;
    }
    String snapshot = to.isEmpty() ? "its replacement" : "snapshot " + to.getAsLong();
    if (isAppendOnly && stretch instanceof Stretch.Changed(String changes, long _)) {
      long gone =
          session.number("SELECT count(*) FROM %s WHERE %s < 0".formatted(changes, Carried.SIGN));
      if (gone > 0) {
        throw TarnException.failed(
            "%s is followed as append-only, but %s updates or deletes %s. Roll that back; or remove append-only, and start over with --reset."
                .formatted(origin.table(), snapshot, Counts.of(gone, "row")));
      }
    }
    if (!key.isEmpty() && to.isPresent()) {
      session.forEach(
          "SELECT CAST(row(%s) AS VARCHAR) FROM (%s) LIMIT 1"
              .formatted(Sql.names(key), doubled(stretch, table, to.getAsLong())),
          row -> {
            throw TarnException.failed(
                "In %s, %s has more than one row with %s = %s, so that is not its key. Roll that back; or set another key on this node, or key: [], and start over with --reset."
                    .formatted(snapshot, origin.table(), String.join(", ", key), row.getString(1)));
          });
    }
  }

  /** An upsert by the key cannot double a row that was there, so the table need not be read. */
  private String doubled(Stretch stretch, TableCommits table, long snapshot) {
    String gaining =
        "SELECT %1$s FROM (%2$s) GROUP BY %1$s HAVING sum(%3$s) > "
            .formatted(Sql.names(key), stretch.slice(0, stretch.extent()), Carried.SIGN);
    if (table.matchedBy(snapshot, key)) {
      return gaining + 1;
    }
    return "SELECT %1$s FROM (%2$s) AS t SEMI JOIN (%3$s) AS g ON %4$s GROUP BY %1$s HAVING count(*) > 1"
        .formatted(
            Sql.names(key),
            table.rows(OptionalLong.of(snapshot), RowFilter.ANY),
            gaining + 0,
            key.stream()
                .map(name -> "t.%1$s IS NOT DISTINCT FROM g.%1$s".formatted(Sql.name(name)))
                .collect(joining(" AND ")));
  }
}
