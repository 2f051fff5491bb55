package dev.tarn.engine.stream.pattern;

import static java.util.stream.Collectors.joining;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.stream.pattern.PatternSettings.Kind;
import dev.tarn.engine.stream.timed.Buckets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The SQL that finds a sequence among numbered rows. Every row that meets the first test starts an
 * attempt, and each further test is a join that moves all attempts on or ends them. An attempt is
 * its key, its {@link #DEADLINE}, the time that it has {@link #REACHED} and its rows' numbers.
 */
final class Search {
  /** Of a row: the same for all rows of a key. */
  static final String KEY = Sql.name("tarn:key");

  /** Of a row: counts the rows by key, and within one by time. */
  static final String NUMBER = Sql.name("tarn:number");

  static final String DEADLINE = Sql.name("tarn:deadline");
  static final String REACHED = Sql.name("tarn:reached");
  static final String OWNER = Sql.name("tarn:owner");

  private static final String BUCKET = Sql.name("tarn:bucket");

  /** Most attempts find their row among the next few, and are then compared with no others. */
  private static final int NEAR_ROWS = 32;

  private final Sequence sequence;
  private final long within;
  private final String rows;
  private final List<String> stages = new ArrayList<>();

  /** Looks among a query's rows, which have {@link #KEY} and {@link #NUMBER}. */
  Search(Sequence sequence, long within, String rows) {
    this.sequence = sequence;
    this.within = within;
    this.rows = rows;
  }

  /** The column for the number of an attempt's row, counted from 1. */
  static String row(int index) {
    return Sql.name("tarn:row " + index);
  }

  /** A query for the rows that start an attempt. */
  String starts() {
    return candidates(sequence.tests().getFirst());
  }

  /** A query for the attempts that have all their rows, and that no row so far forbids. */
  String matches() {
    String attempts =
        stage(
            "SELECT %s AS %s, %s + %s AS %s, %3$s AS %s, %s AS %s FROM (%s)"
                .formatted(
                    KEY, OWNER, Carried.TIME, within, DEADLINE, REACHED, NUMBER, row(1), starts()));
    int taken = 1;
    List<Sequence.Test> absent = new ArrayList<>();
    for (Sequence.Test test : sequence.tests().subList(1, sequence.tests().size())) {
      if (test.kind() == Kind.NOT) {
        absent.add(test);
        continue;
      }
      attempts = stage(extended(attempts, taken, test));
      for (Sequence.Test none : absent) {
        attempts = stage(spared(attempts, taken, none, NUMBER + " < " + row(taken + 1)));
      }
      absent.clear();
      taken++;
    }
    for (Sequence.Test none : absent) {
      attempts = stage(spared(attempts, taken, none, "true"));
    }
    return "WITH " + String.join(",\n", stages) + " FROM " + attempts;
  }

  /** A relation of attempts, with some of their rows as structs. */
  String seeing(String attempts, Map<String, Integer> seen) {
    StringBuilder items = new StringBuilder();
    StringBuilder joins = new StringBuilder();
    seen.forEach(
        (name, index) -> {
          String relation = Sql.name("tarn:" + name);
          items.append(
              ", %s AS %s"
                  .formatted(Sequence.struct(sequence.columns(), relation), Sql.name(name)));
          joins.append(
              " JOIN (%s) AS %s ON %2$s.%s = attempts.%s"
                  .formatted(rows, relation, NUMBER, row(index)));
        });
    return "(SELECT attempts.*%s FROM %s AS attempts%s)".formatted(items, attempts, joins);
  }

  private String extended(String attempts, int taken, Sequence.Test test) {
    if (test.kind() == Kind.NEXT) {
      String isNext = "%s = %s + 1".formatted(NUMBER, row(taken));
      return taking(taken, "%s", pairs(attempts, "JOIN", taken, test, "NULL", isNext));
    }
    if (test.seen().isEmpty()) {
      String first = nearest(attempts, "JOIN", taken, test);
      return taking(taken, "%s", "%s WHERE %s <= %s".formatted(first, Carried.TIME, DEADLINE));
    }
    Buckets neighbours = new Buckets(NEAR_ROWS);
    String near =
        stage(
            taking(
                taken,
                "min(%s)",
                pairs(
                        attempts,
                        "JOIN",
                        taken,
                        test,
                        neighbours.each(NUMBER + " - " + NEAR_ROWS, NUMBER),
                        "%s = %s AND %s <= %s + %s"
                            .formatted(
                                BUCKET, neighbours.of(row(taken)), NUMBER, row(taken), NEAR_ROWS))
                    + " GROUP BY ALL"));
    String others = "(FROM %s ANTI JOIN %s USING (%s))".formatted(attempts, near, row(1));
    return "FROM %s UNION ALL %s"
        .formatted(
            near,
            taking(
                taken, "min(%s)", inTime(others, "JOIN", taken, test, "true") + " GROUP BY ALL"));
  }

  /**
   * The attempts for which no row meets a test, after their row {@code taken} and while {@code
   * open}.
   */
  private String spared(String attempts, int taken, Sequence.Test test, String open) {
    if (test.seen().isEmpty()) {
      return "SELECT %s.* FROM %s WHERE (%s AND %s <= %s) IS NOT TRUE"
          .formatted(
              attempts, nearest(attempts, "LEFT JOIN", taken, test), open, Carried.TIME, DEADLINE);
    }
    return "SELECT * EXCLUDE (%s) FROM %s"
        .formatted(
            Sql.names(test.seen().keySet()), inTime(attempts, "ANTI JOIN", taken, test, open));
  }

  private static String taking(int taken, String choice, String pairs) {
    return "SELECT %s, %s, %s AS %s, %s, %s AS %s FROM %s"
        .formatted(
            OWNER,
            DEADLINE,
            choice.formatted(Carried.TIME),
            REACHED,
            IntStream.rangeClosed(1, taken).mapToObj(Search::row).collect(joining(", ")),
            choice.formatted(NUMBER),
            row(taken + 1),
            pairs);
  }

  /** Joins each attempt with the first later row that meets a test which names no other. */
  private String nearest(String attempts, String join, int taken, Sequence.Test test) {
    return "%s ASOF %s (SELECT %s, %s, %s FROM (%s)) ON %s = %3$s AND %s < %4$s"
        .formatted(attempts, join, KEY, NUMBER, Carried.TIME, candidates(test), OWNER, row(taken));
  }

  private String inTime(String attempts, String join, int taken, Sequence.Test test, String also) {
    Buckets times = new Buckets(within);
    return pairs(
        attempts,
        join,
        taken,
        test,
        times.each(Carried.TIME, Carried.TIME + " + " + within),
        "%s = %s AND %s".formatted(BUCKET, times.of(DEADLINE), also));
  }

  /** Joins each attempt with the later rows that meet a test in time. */
  private String pairs(
      String attempts, String join, int taken, Sequence.Test test, String bucket, String also) {
    return "%s %s (SELECT *, %s AS %s FROM (%s)) AS %s ON %s = %s AND %s < %s AND %s <= %s AND %s AND (%s)"
        .formatted(
            seeing(attempts, test.seen()),
            join,
            bucket,
            BUCKET,
            candidates(test),
            sequence.input().sql(),
            OWNER,
            KEY,
            row(taken),
            NUMBER,
            Carried.TIME,
            DEADLINE,
            also,
            test.condition());
  }

  private String candidates(Sequence.Test test) {
    return "FROM %s WHERE %s"
        .formatted(sequence.scope(rows, test.name().stream().toList()), test.own());
  }

  private String stage(String query) {
    String name = Sql.name("tarn:attempts " + stages.size());
    stages.add(name + " AS (" + query + ")");
    return name;
  }
}
