package dev.tarn.engine.lake.write;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.lake.scan.Scanner;
import java.util.BitSet;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/**
 * Carries sets of rows, each a file's number and a position in it, between DuckDB and Java. They
 * cross as words of bits, so that a long run of them is cheap.
 */
public final class Positions {
  private Positions() {}

  /** The rows that a query gives in {@link Scanner#FILE} and {@link Scanner#POSITION}, by file. */
  public static Map<Integer, BitSet> read(Session session, String query) {
    Map<Integer, BitSet> positions = new TreeMap<>();
    session.forEach(
        "SELECT %1$s, %2$s >> 5, bit_or(1::BIGINT << (%2$s & 31)) FROM (%3$s) GROUP BY ALL"
            .formatted(Sql.name(Scanner.FILE), Sql.name(Scanner.POSITION), query),
        row -> {
          BitSet file = positions.computeIfAbsent(row.getInt(1), _ -> new BitSet());
          int first = Math.toIntExact(row.getLong(2) * Integer.SIZE);
          for (long bits = row.getLong(3); bits != 0; bits &= bits - 1) {
            file.set(first + Long.numberOfTrailingZeros(bits));
          }
        });
    return positions;
  }

  /** The query that {@link #read} would give these sets for. */
  public static String sql(Map<Integer, BitSet> positions) {
    StringJoiner words = new StringJoiner(",");
    positions.forEach(
        (file, set) -> {
          long[] all = set.toLongArray();
          for (int i = 0; i < all.length; i++) {
            if (all[i] != 0) {
              words.add("[%s,%s,%s]".formatted(file, i, all[i]));
            }
          }
        });
    return """
    SELECT CAST(word[1] AS INTEGER) AS %s, word[2] * 64 + place AS %s
    FROM (SELECT unnest(CAST('[%s]' AS BIGINT[][])) AS word), range(64) AS places(place)
    WHERE (word[3] >> place) & 1 = 1\
    """
        .formatted(Sql.name(Scanner.FILE), Sql.name(Scanner.POSITION), words);
  }
}
