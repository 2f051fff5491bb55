package dev.tarn.engine.stream.state;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Column;
import dev.tarn.engine.data.DataType;
import dev.tarn.engine.data.Sql;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The keys that are asked of a large state table, and what a first look at them has shown. */
final class Lookup {
  private final Session session;
  private final Layout layout;
  private final String keys;
  private final long count;
  private final List<Boolean> isNeverNull;
  private @Nullable Boolean fitsIndex;
  private @Nullable List<Integer> hashes;

  Lookup(Session session, Layout layout, String keys) {
    this.session = session;
    this.layout = layout;
    this.keys = keys;
    List<Column> key = layout.key();
    String each =
        key.stream().map(column -> ", count(" + Sql.name(column.name()) + ")").collect(joining());
    long[] counts = new long[key.size() + 1];
    session.forEach(
        "SELECT count(*)" + each + " FROM " + layout.wanted(keys),
        row -> {
          for (int i = 0; i < counts.length; i++) {
            counts[i] = row.getLong(i + 1);
          }
        });
    this.count = counts[0];
    this.isNeverNull =
        IntStream.range(1, counts.length).mapToObj(i -> counts[i] == counts[0]).toList();
  }

  /** How many keys there are, with repeats. */
  long count() {
    return count;
  }

  /** Those of a query's stored rows that have the keys. */
  String among(String rows) {
    return layout.among(rows, keys, isNeverNull);
  }

  /** How many nanoseconds it takes to find them there. */
  long time(String rows) {
    long start = System.nanoTime();
    session.number("SELECT count(*) FROM (" + among(rows) + ")");
    return System.nanoTime() - start;
  }

  /** Whether an index can find the keys. A float or a text may equal several stored values. */
  boolean fitsIndex() {
    if (fitsIndex == null) {
      List<Column> given = session.describe("FROM " + layout.wanted(keys));
      List<Column> stored = layout.key();
      fitsIndex =
          IntStream.range(0, stored.size())
              .allMatch(i -> convertsExactly(given.get(i).type(), stored.get(i).type()));
    }
    return fitsIndex;
  }

  List<Integer> hashes() {
    if (hashes == null) {
      hashes =
          session.list(
              "SELECT DISTINCT %s FROM %s".formatted(layout.hash(), layout.wanted(keys)),
              row -> row.getInt(1));
    }
    return hashes;
  }

  private static boolean convertsExactly(DataType given, DataType stored) {
    return given.equals(stored) || (given.isInteger() && stored.isNumber());
  }
}
