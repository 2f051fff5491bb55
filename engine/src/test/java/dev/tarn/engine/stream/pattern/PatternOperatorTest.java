package dev.tarn.engine.stream.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.stream.pattern.PatternSettings.Kind;
import dev.tarn.engine.stream.pattern.PatternSettings.Term;
import dev.tarn.engine.stream.timed.Rig;
import dev.tarn.engine.stream.timed.Rig.Event;
import dev.tarn.engine.stream.timed.TimedInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Compares patterns with a model that tries every start, row by row. */
final class PatternOperatorTest {
  private static final long WITHIN = 9;

  @TempDir Path folder;

  /** A step, with its condition in Java too: over the row at hand and those taken. */
  record Both(Kind kind, String sql, int times, BiPredicate<Event, List<Event>> holds) {
    Both repeated(int count) {
      return new Both(kind, sql, count, holds);
    }
  }

  private record Match(List<Event> rows, int first, int last, long end) {}

  static Stream<List<Both>> patterns() {
    return Stream.of(
        List.of(is(Kind.WHEN, 0), is(Kind.WHEN, 1)),
        List.of(is(Kind.WHEN, 0), is(Kind.NOT, 1)),
        List.of(is(Kind.WHEN, 0), is(Kind.NOT, 1), above(Kind.WHEN)),
        List.of(is(Kind.WHEN, 0), same(Kind.NOT), is(Kind.WHEN, 3), same(Kind.NOT)),
        List.of(new Both(Kind.WHEN, "true", 1, (_, _) -> true), above(Kind.NEXT).repeated(2)),
        List.of(is(Kind.WHEN, 2).repeated(2), same(Kind.WHEN)));
  }

  @ParameterizedTest
  @MethodSource("patterns")
  void matchesDoNotDependOnStepsOrRestarts(List<Both> pattern) {
    Random random = new Random(pattern.stream().map(Both::sql).toList().hashCode());
    try (Rig rig = new Rig(folder)) {
      List<Event> events = Rig.events(random, 120, 1);
      for (boolean overlaps : List.of(false, true)) {
        List<String> expected = model(pattern, events, overlaps, WITHIN);
        Map<String, List<String>> rows =
            run(rig, pattern, events, overlaps, WITHIN, Edge.APPEND_ONLY, overlaps ? 90 : 40);
        assertThat(rows.get(NodeType.MAIN)).isNotEmpty().isEqualTo(expected);
        Rig.assertLate(events, rows.get(PatternOperator.TOO_LATE));
        assertThat(rig.mostState()).isLessThan(2 * WITHIN + 6);
      }
      List<Event> punctual = events.stream().filter(each -> !each.isLate()).toList();
      assertThat(run(rig, pattern, punctual, false, WITHIN, Edge.BOUNDED, 0).get(NodeType.MAIN))
          .isEqualTo(model(pattern, events, false, WITHIN));
    }
  }

  @Test
  void aConditionOnAnEarlierRowFindsItsRowNearAndFar() {
    List<Both> pattern =
        List.of(
            is(Kind.WHEN, 0),
            new Both(
                Kind.WHEN,
                "id >= 2 * s0.id",
                1,
                (row, taken) -> row.id() >= 2 * taken.getFirst().id()));
    List<Event> events = Rig.events(new Random(1), 400, 1);
    try (Rig rig = new Rig(folder)) {
      assertThat(run(rig, pattern, events, true, 150, Edge.APPEND_ONLY, 300).get(NodeType.MAIN))
          .hasSizeGreaterThan(20)
          .isEqualTo(model(pattern, events, true, 150));
    }
  }

  private static Both is(Kind kind, long value) {
    return new Both(kind, "v = " + value, 1, (row, _) -> row.v() == value);
  }

  private static Both above(Kind kind) {
    return new Both(kind, "a.v > previous.v", 1, (row, taken) -> row.v() > taken.getLast().v());
  }

  private static Both same(Kind kind) {
    return new Both(
        kind,
        "v = s0.v AND id % 3 > 0",
        1,
        (row, taken) -> row.v() == taken.getFirst().v() && row.id() % 3 > 0);
  }

  private static Map<String, List<String>> run(
      Rig rig,
      List<Both> pattern,
      List<Event> events,
      boolean overlaps,
      long within,
      Edge edge,
      int most) {
    List<Term> terms = new ArrayList<>();
    for (Both step : pattern) {
      terms.add(new Term(step.kind(), Optional.of("s" + terms.size()), step.sql(), step.times()));
    }
    String first = pattern.getFirst().times() > 1 ? "s0_1" : "s0";
    PatternSettings settings =
        new PatternSettings(
            List.of("k"), terms, within, overlaps, Map.of("ids", first + ".id || '-' || id"));
    TimedInput input = Rig.input("a", edge);
    return rig.run(
        new PatternOperator(settings, input, rig::describe, rig.session()),
        List.of(input),
        List.of(events),
        new Random(most),
        most);
  }

  private static List<String> model(
      List<Both> pattern, List<Event> events, boolean overlaps, long within) {
    List<Both> steps =
        pattern.stream().flatMap(step -> Collections.nCopies(step.times(), step).stream()).toList();
    boolean waits = steps.getLast().kind() == Kind.NOT;
    List<Match> all = new ArrayList<>();
    for (long key : events.stream().map(Event::k).distinct().toList()) {
      List<Event> rows =
          events.stream()
              .filter(each -> each.k() == key && !each.isLate())
              .sorted(Comparator.comparingLong(Event::t))
              .toList();
      int taken = -1;
      for (Match match :
          IntStream.range(0, rows.size())
              .mapToObj(start -> attempt(steps, rows, start, within))
              .flatMap(Optional::stream)
              .sorted(Comparator.comparingInt(match -> waits ? match.first() : match.last()))
              .toList()) {
        if (overlaps || match.first() > taken) {
          all.add(match);
          taken = match.last();
        }
      }
    }
    return all.stream()
        .sorted(
            Comparator.comparingLong(Match::end)
                .thenComparingLong(match -> match.rows().getLast().id()))
        .map(
            match -> {
              Event first = match.rows().getFirst();
              return "%s|%s|%s|%s-%s"
                  .formatted(
                      first.k() < 0 ? null : first.k(),
                      first.t(),
                      match.end(),
                      first.id(),
                      match.rows().getLast().id());
            })
        .toList();
  }

  private static Optional<Match> attempt(
      List<Both> steps, List<Event> rows, int start, long within) {
    List<Event> taken = new ArrayList<>();
    long limit = rows.get(start).t() + within;
    int step = 0;
    int last = start;
    for (int at = start;
        at < rows.size() && rows.get(at).t() <= limit && step < steps.size();
        at++) {
      Event row = rows.get(at);
      int wanted = wanted(steps, step);
      if (wanted < steps.size() && steps.get(wanted).holds().test(row, taken)) {
        taken.add(row);
        last = at;
        step = wanted + 1;
      } else if (step == 0
          || steps.get(step).kind() == Kind.NEXT
          || steps.subList(step, wanted).stream().anyMatch(none -> none.holds().test(row, taken))) {
        return Optional.empty();
      }
    }
    return wanted(steps, step) < steps.size()
        ? Optional.empty()
        : Optional.of(
            new Match(taken, start, last, step < steps.size() ? limit : rows.get(last).t()));
  }

  private static int wanted(List<Both> steps, int from) {
    return from < steps.size() && steps.get(from).kind() == Kind.NOT
        ? wanted(steps, from + 1)
        : from;
  }
}
