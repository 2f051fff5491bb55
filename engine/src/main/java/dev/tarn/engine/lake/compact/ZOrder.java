package dev.tarn.engine.lake.compact;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.change.Scratch;
import dev.tarn.engine.lake.scan.Scanner;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * A row's place on a Z-curve. The bits that are interleaved are those of each value's rank, and not
 * of the value itself, so that every column counts alike, whatever its type, range and skew.
 */
final class ZOrder {
  static final int MOST_COLUMNS = 20;

  /** The curve has about two to this many cells: one is smaller than a row group of any group. */
  private static final int CELL_BITS = 14;

  private static final int LEAST_BITS = 3;
  private static final int SAMPLE_ROWS = 20_000;

  private final String value;
  private final List<String> cuts;
  private final int columns;

  private ZOrder(String value, List<String> cuts, int columns) {
    this.value = value;
    this.cuts = cuts;
    this.columns = columns;
  }

  /** An expression over the rows of {@code query}, which is sampled, that needs nothing else. */
  static String key(Session session, List<String> values, String query, long rows) {
    int ranks = 1 << Math.max(LEAST_BITS, CELL_BITS / values.size());
    try (Scratch scratch = new Scratch(session)) {
      String sample =
          scratch.keep(
              "SELECT %s FROM (%s) WHERE hash(%s, %s) %% %s = 0"
                  .formatted(
                      IntStream.range(0, values.size())
                          .mapToObj(i -> values.get(i) + " AS c" + i)
                          .collect(joining(", ")),
                      query,
                      Sql.name(Scanner.FILE),
                      Sql.name(Scanner.POSITION),
                      Math.max(1, rows / SAMPLE_ROWS)));
      List<Column> columns = session.describe("FROM " + sample);
      StringJoiner key = new StringJoiner(" + ", "(", ")");
      for (int i = 0; i < values.size(); i++) {
        List<String> cuts = cuts(session, sample, columns.get(i), ranks);
        key.add(
            "CAST(%s AS BIGINT) * %s"
                .formatted(
                    new ZOrder(values.get(i), cuts, values.size()).search(0, cuts.size()),
                    1L << (values.size() - 1 - i)));
      }
      return key.toString();
    }
  }

  /** Constants for the least value of each rank; none if the sample has only NULLs. */
  private static List<String> cuts(Session session, String sample, Column column, int ranks) {
    return session.list(
        """
        SELECT CAST(sorted[1 + rank * len(sorted) // %3$s] AS VARCHAR)
        FROM (SELECT list(%1$s ORDER BY %1$s) AS sorted FROM %2$s WHERE %1$s IS NOT NULL),
          range(%3$s) AS ranks(rank)
        WHERE sorted IS NOT NULL ORDER BY rank\
        """
            .formatted(column.name(), sample, ranks),
        row -> "TRY_CAST(%s AS %s)".formatted(Sql.text(row.getString(1)), column.type().sql()));
  }

  /** A binary search for the value's rank, which gives that rank's bits spread out. NULL is low. */
  private String search(int from, int to) {
    if (to - from <= 1 || cuts.get(from).equals(cuts.get(to - 1))) {
      return Long.toString(spread(from));
    }
    int middle = (from + to) / 2;
    // A value that fills the whole lower half belongs there, or that half would stay empty.
    return "CASE WHEN %s %s %s THEN %s ELSE %s END"
        .formatted(
            value,
            cuts.get(middle).equals(cuts.get(from)) ? ">" : ">=",
            cuts.get(middle),
            search(middle, to),
            search(from, middle));
  }

  private long spread(int rank) {
    long bits = 0;
    for (int bit = 0; rank >> bit != 0; bit++) {
      bits |= (long) (rank >> bit & 1) << (bit * columns);
    }
    return bits;
  }
}
