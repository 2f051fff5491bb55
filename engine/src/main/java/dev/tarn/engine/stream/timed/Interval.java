package dev.tarn.engine.stream.timed;

import dev.tarn.engine.compute.Session;
import dev.tarn.engine.data.Sql;
import dev.tarn.engine.flow.Carried;
import dev.tarn.engine.flow.Flow;
import dev.tarn.engine.flow.Gauge;
import dev.tarn.engine.flow.Micros;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.flow.Step;
import dev.tarn.engine.flow.Watermarks;
import dev.tarn.engine.flow.Workbench;
import dev.tarn.engine.node.Input;
import dev.tarn.engine.sql.Expression;
import dev.tarn.engine.stream.view.JoinKind;
import dev.tarn.engine.stream.view.Joining;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * A running join within a time bound. Pairs come out as soon as both rows are there. A row is known
 * to be unmatched once the other input's watermark has passed all that it could match.
 *
 * <p>No remembered row is ever changed. In place of a mark on those that have matched, their
 * partners are remembered for as long as that may be asked.
 */
final class Interval implements Operator.Running {
  private static final String BUCKET = Sql.name("tarn:bucket");

  private final TimedJoin.Design design;
  private final Condition condition;
  private final JoinKind kind;
  private final long within;
  private final Workbench bench;
  private final Side left;
  private final Side right;

  /** The first place of the left's rows. The right's come before them, and old rows have 0. */
  private long leftOffset;

  /** Some rows of one side with their places, and roughly how many they are. */
  private record Some(String query, long guess) {
    Some and(Some more) {
      return guess == 0 || more.guess == 0
          ? guess == 0 ? more : this
          : new Some(
              "FROM (%s) UNION ALL FROM (%s)".formatted(query, more.query), guess + more.guess);
    }
  }

  /**
   * A join's condition in two parts. DuckDB would compute both values of any comparison for every
   * row, and one such as a timestamp's conversion to an instant costs more than the whole join.
   *
   * @param narrowing its equalities, and what it asks of one side alone
   * @param rest asked only of the pairs that are left, and near enough in time
   */
  record Condition(String narrowing, String rest) {
    static Condition of(Joining join, Session session) {
      List<Input> inputs = List.of(join.left(), join.right());
      StringJoiner narrowing = new StringJoiner(" AND ").add("true");
      StringJoiner rest = new StringJoiner(" AND ").add("true");
      for (Expression part : Expression.parse(join.match(), session).conjuncts()) {
        boolean narrows =
            part.equated().isPresent()
                || inputs.stream().anyMatch(input -> part.columns(input, inputs).isEmpty());
        (narrows ? narrowing : rest).add("(" + part.sql() + ")");
      }
      return new Condition(narrowing.toString(), rest.toString());
    }
  }

  Interval(TimedJoin.Design design, Condition condition, long within, Workbench bench) {
    this.condition = condition;
    this.design = design;
    this.kind = design.join().kind();
    this.within = within;
    this.bench = bench;
    left = new Side(bench, design.parts().left(), design.left(), Gauge.TOO_LATE_ROWS, List.of());
    right = new Side(bench, design.parts().right(), design.right(), Gauge.TOO_LATE_ROWS, List.of());
  }

  @Override
  public Map<String, Flow> step(List<Flow> inputs, Step step) {
    long promised = promise();
    left.admitNew(inputs.getFirst(), step);
    right.admitNew(inputs.getLast(), step);
    leftOffset = 1 + inputs.getLast().watermarks().extent();
    List<String> parts = new ArrayList<>();
    if (kind != JoinKind.ANTI) {
      matched(parts);
    }
    for (Side side : List.of(left, right)) {
      if (kind.keepsUnmatched(side.shape().isLeft())) {
        other(side).gate().closeThrough(Micros.plus(side.gate().latestCredible(), within));
        unmatched(side).ifPresent(parts::add);
      }
    }
    Optional<Workbench.Held> rows =
        parts.isEmpty()
            ? Optional.empty()
            : Optional.of(bench.hold(String.join("\nUNION ALL ", parts)));
    left.keepFrom(neededFrom(left));
    right.keepFrom(neededFrom(right));
    long extent = leftOffset + inputs.getFirst().watermarks().extent();
    return design.flows(rows, Watermarks.afterRows(promised, promise(), extent), left, right);
  }

  @Override
  public long nextDeadline() {
    return Stream.of(left, right)
        .filter(side -> kind.keepsUnmatched(side.shape().isLeft()))
        .mapToLong(side -> Micros.plus(side.backlog().first(settled(side)), within + 1))
        .min()
        .orElse(Micros.END);
  }

  /** Adds a query for what the new rows of each side match. */
  private void matched(List<String> parts) {
    Some lefts = fresh(left, Micros.START, Micros.END);
    Some rights = fresh(right, Micros.START, Micros.END);
    Some partners = oldPartners(left, lefts).and(rights);
    if (lefts.guess() > 0 && partners.guess() > 0) {
      parts.add(select(left, matching(lefts, partners)));
    }
    Some waiting = oldPartners(right, rights);
    if (waiting.guess() > 0) {
      if (kind == JoinKind.SEMI) {
        // Those that an earlier row matched have been emitted.
        Some earlier = old(right, waiting.query(), rights.guess(), Micros.START, Micros.END);
        waiting = new Some(lacking(left, waiting, earlier), waiting.guess());
      }
      parts.add(select(left, matching(waiting, rights)));
    }
  }

  /** A query for a side's rows that this step has proved to match nothing. */
  private Optional<String> unmatched(Side side) {
    Side other = other(side);
    long from = earlier(other.watermarkBefore());
    long to = settled(side);
    long guess = 1 + side.admitted().count() + other.admitted().count();
    Some due = old(side.backlog().between(from, to), side.backlog().mayHave(from, to) ? guess : 0);
    due = due.and(fresh(side, Micros.START, to));
    if (due.guess() == 0) {
      return Optional.empty();
    }
    long first = earlier(Math.min(from, side.admitted().earliest()));
    long last = other.gate().watermark();
    Some partners = old(other, due.query(), guess, first, last).and(fresh(other, first, last));
    String alone = side.shape().named(lacking(side, due, partners));
    String nothing = other.shape().named(Sql.noRows(Carried.after(other.shape().columns())));
    return Optional.of(
        select(side, kind.pairs() ? alone + " LEFT JOIN " + nothing + " ON false" : alone));
  }

  private String matching(Some lefts, Some rights) {
    return kind.pairs() && lefts.guess() < rights.guess()
        ? join(right, rights, "JOIN", lefts)
        : join(left, lefts, kind.pairs() ? "JOIN" : "SEMI JOIN", rights);
  }

  private String lacking(Side side, Some rows, Some others) {
    return others.guess() == 0
        ? rows.query()
        : "SELECT %s FROM %s".formatted(side.column("*"), join(side, rows, "ANTI JOIN", others));
  }

  /** Each of the others is repeated for the buckets of time that it reaches. */
  private String join(Side side, Some rows, String how, Some others) {
    Side other = other(side);
    Buckets buckets = new Buckets(2 * within);
    String reaching =
        "SELECT *, %s AS %s FROM (%s)"
            .formatted(
                buckets.each(Carried.TIME + " - " + within, Carried.TIME + " + " + within),
                BUCKET,
                others.query());
    return "%s %s %s ON %s AND %s = %s AND if(abs(%s - %s) <= %s, %s, false)"
        .formatted(
            side.shape().named(rows.query()),
            how,
            other.shape().named(reaching),
            condition.narrowing(),
            buckets.of(side.column(Carried.TIME)),
            other.column(BUCKET),
            side.column(Carried.TIME),
            other.column(Carried.TIME),
            within,
            condition.rest());
  }

  /** The output's columns, with the time of one side's row. */
  private String select(Side timed, String from) {
    String place =
        kind.pairs()
            ? "greatest(%s, %s)".formatted(left.column(Carried.PLACE), right.column(Carried.PLACE))
            : left.column(Carried.PLACE);
    return "SELECT %s, %s FROM %s"
        .formatted(
            design.parts().items(), Carried.of(place, timed.column(Carried.TIME), "1"), from);
  }

  private Some fresh(Side side, long from, long to) {
    return new Some(
        "SELECT %s, %s + %s AS %3$s FROM (%s)"
            .formatted(
                side.backlog().columns(),
                side.shape().isLeft() ? leftOffset : 1,
                Carried.PLACE,
                Backlog.during(side.fresh(), from, to)),
        side.mayBring(from, to) ? side.admitted().count() : 0);
  }

  /** The other side's remembered rows that a side's new ones may match. */
  private Some oldPartners(Side side, Some fresh) {
    return old(
        other(side),
        fresh.query(),
        fresh.guess(),
        earlier(side.admitted().earliest()),
        Micros.plus(side.admitted().latest(), within + 1));
  }

  /** A side's remembered rows between two times, at least those with the keys of some others. */
  private Some old(Side side, String others, long guess, long from, long to) {
    Backlog backlog = side.backlog();
    if (guess == 0 || !backlog.mayHave(from, to)) {
      return new Some("", 0);
    }
    String keys = other(side).shape().keysOf(others);
    return old(Backlog.during(backlog.near(keys, guess), from, to), backlog.size());
  }

  private static Some old(String rows, long guess) {
    return new Some("SELECT *, 0 AS %s FROM (%s)".formatted(Carried.PLACE, rows), guess);
  }

  /** The time before which a side's rows can get no more matches. */
  private long settled(Side side) {
    return earlier(other(side).gate().watermark());
  }

  private long neededFrom(Side side) {
    Side other = other(side);
    return kind.watches(other.shape().isLeft())
        ? Math.min(settled(side), earlier(settled(other)))
        : settled(side);
  }

  /** A row of the left can come out until the right's watermark is a bound beyond it. */
  private long promise() {
    long ofLeft = left.gate().promise();
    return Math.min(
        kind.keepsUnmatched(false) ? earlier(ofLeft) : ofLeft, earlier(right.gate().promise()));
  }

  private long earlier(long time) {
    return Micros.plus(time, -within);
  }

  private Side other(Side side) {
    return side.shape().isLeft() ? right : left;
  }
}
