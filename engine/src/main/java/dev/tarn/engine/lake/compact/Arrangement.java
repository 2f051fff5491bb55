package dev.tarn.engine.lake.compact;

import static dev.tarn.engine.lake.compact.LiveInput.FILE;
import static dev.tarn.engine.lake.compact.LiveInput.POSITION;
import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.lake.change.Scratch;
import dev.tarn.engine.lake.write.Positions;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A group's rows in an order without ties, so that sorting them again tells where each went.
 *
 * @param rows a query with {@link LiveInput#FILE}, {@link LiveInput#POSITION} and all that the keys
 *     need
 * @param keys items of an ORDER BY
 */
record Arrangement(String rows, List<String> keys) {
  /** The sorted rows, as a FROM clause and what follows it. */
  String sorted(Scratch scratch) {
    return source(scratch) + " " + orderBy();
  }

  /** The places that some rows, given by file, have in the order; ascending. */
  LongStream ordinals(Map<Integer, BitSet> some, Session session) {
    LongStream.Builder ordinals = LongStream.builder();
    try (Scratch scratch = new Scratch(session)) {
      session.forEach(
          """
          SELECT ordinal FROM (SELECT %1$s, %2$s, row_number() OVER (%3$s) - 1 AS ordinal %4$s)
          SEMI JOIN (%5$s) USING (%1$s, %2$s) ORDER BY ordinal\
          """
              .formatted(FILE, POSITION, orderBy(), source(scratch), Positions.sql(some)),
          row -> ordinals.add(row.getLong(1)));
    }
    return ordinals.build();
  }

  /** Files of several layouts are read as a union, and DuckDB's sort of one does not spill. */
  private String source(Scratch scratch) {
    return "FROM " + (rows.contains(" UNION ALL ") ? scratch.keep(rows) : "(" + rows + ")");
  }

  private String orderBy() {
    return Stream.concat(keys.stream(), Stream.of(FILE, POSITION))
        .collect(joining(", ", "ORDER BY ", ""));
  }
}
