package dev.tarn.engine.sql;

import dev.tarn.engine.data.Sql;
import dev.tarn.engine.problem.Span;
import java.util.Optional;

/**
 * What follows a streaming query: {@code EMIT}, {@code ALLOWED LATENESS} and {@code AS OF SYSTEM
 * TIME}. Lengths of time are SQL for an interval.
 *
 * @param asChanges whether it says {@code EMIT STREAM}
 * @param watermark the clause that makes results wait for the watermark
 * @param delay how long a change waits; with {@code watermark}, a late one
 */
public record StreamClauses(
    boolean asChanges,
    Optional<Span> watermark,
    Optional<Located<String>> delay,
    Optional<Located<String>> lateness,
    Optional<Located<String>> asOf) {
  private static final String EMIT_FORMS =
      "Write EMIT WHEN WATERMARK PAST WINDOW_END(window) [AND THEN AFTER 10 SECONDS], or EMIT AFTER"
          + " 1 MINUTE.";

  /** The word at which the clauses start; past the last if there are none. */
  static int start(Words words) {
    int from = words.outermost(0, "from") + 2;
    int start =
        Math.min(
            words.outermost(from, "as", "of", "system"),
            words.outermost(from, "allowed", "lateness"));
    for (String next : new String[] {"when", "after", "stream"}) {
      start = Math.min(start, words.outermost(from, "emit", next));
    }
    return start;
  }

  /** The word after the clauses. A LIMIT may follow them, in a query that is in no order. */
  static int end(Words words) {
    int limit = words.size() - 2;
    return limit > start(words)
            && words.are(limit, "limit")
            && words.outermost(0, "order", "by") == words.size()
        ? limit
        : words.size();
  }

  static StreamClauses read(Words words) {
    return new Reader(words).read();
  }

  /** All that bears on the result, in a form that is part of the stored format. */
  String identity() {
    return "%s %s %s %s %s"
        .formatted(asChanges, watermark.isPresent(), value(delay), value(lateness), value(asOf));
  }

  private static String value(Optional<Located<String>> clause) {
    return clause.map(Located::value).orElse("-");
  }

  private static final class Reader {
    private final Words words;
    private int next;
    private boolean asChanges;
    private Optional<Span> watermark = Optional.empty();
    private Optional<Located<String>> delay = Optional.empty();
    private Optional<Located<String>> lateness = Optional.empty();
    private Optional<Located<String>> asOf = Optional.empty();

    Reader(Words words) {
      this.words = words;
      this.next = start(words);
    }

    StreamClauses read() {
      for (boolean emits = false; next < end(words); ) {
        int first = next;
        if (!emits && take("emit")) {
          emit(first);
          emits = true;
        } else if (lateness.isEmpty() && take("allowed", "lateness")) {
          lateness = Optional.of(length());
        } else if (asOf.isEmpty() && take("as", "of", "system")) {
          asOf = Optional.of(time(first));
        } else {
          throw mistake(
              "EMIT, ALLOWED LATENESS and AS OF SYSTEM TIME come last, once each. Move this before"
                  + " them.");
        }
      }
      return new StreamClauses(asChanges, watermark, delay, lateness, asOf);
    }

    private void emit(int first) {
      asChanges = take("stream");
      boolean waits = take("after", "watermark");
      if (!waits && take("when")) {
        if (!take("watermark", "past")) {
          throw mistake(EMIT_FORMS);
        }
        windowEnd();
        waits = true;
      }
      if (waits) {
        watermark = Optional.of(words.span(first, next));
      }
      if (waits ? take("and", "then", "after") || take("and", "after") : take("after")) {
        var _ = take("delay");
        delay = Optional.of(length());
      } else if (words.are(next, "and")) {
        throw mistake(EMIT_FORMS);
      }
    }

    private void windowEnd() {
      if (words.are(next, "window_end", "(")) {
        int close = words.close(next + 1);
        String name = words.at(close - 1);
        boolean isKnown = name.equals(")");
        for (int i = 0; i < next; i++) {
          isKnown |= words.value(i).equalsIgnoreCase(words.value(close - 1));
        }
        if (!isKnown) {
          next = close - 1;
          throw mistake("The query has no window of this name. Name one, as in TUMBLE(...) AS w.");
        }
        next = close + 1;
      } else if (!take("window_end") && !take("wend")) {
        throw mistake("Results can wait only for their window's end. Write WINDOW_END(window).");
      }
    }

    private Located<String> length() {
      int first = next;
      var _ = take("interval");
      int amount = next;
      boolean isText = words.is(next, SqlToken.Kind.STRING);
      boolean hasUnit =
          words.isName(next + 1) && !words.isAny(next + 1, "allowed", "emit", "limit");
      if (!isText && !(words.is(next, SqlToken.Kind.NUMBER) && hasUnit)) {
        throw mistake("Write a length of time here, such as 10 SECONDS.");
      }
      next += hasUnit ? 2 : 1;
      String length = words.value(amount) + (hasUnit ? " " + words.at(amount + 1) : "");
      return new Located<>(
          "TRY_CAST(" + Sql.text(length) + " AS INTERVAL)", words.span(first, next));
    }

    private Located<String> time(int first) {
      boolean isWhole = take("time");
      var _ = take("timestamp") || take("timestamptz");
      if (!isWhole || !words.is(next, SqlToken.Kind.STRING)) {
        throw mistake("Write AS OF SYSTEM TIME '2026-03-01 08:00:00'.");
      }
      return new Located<>(words.value(next++), words.span(first, next));
    }

    private boolean take(String... phrase) {
      boolean isThere = words.are(next, phrase);
      next += isThere ? phrase.length : 0;
      return isThere;
    }

    private SqlMistake mistake(String message) {
      return new SqlMistake(message, words.span(next));
    }
  }
}
