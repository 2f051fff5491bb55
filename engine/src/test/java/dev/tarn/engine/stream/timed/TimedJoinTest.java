package dev.tarn.engine.stream.timed;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.flow.Edge;
import dev.tarn.engine.flow.Operator;
import dev.tarn.engine.node.NodeType;
import dev.tarn.engine.stream.timed.Rig.Event;
import dev.tarn.engine.stream.view.JoinKind;
import dev.tarn.engine.stream.view.Joining;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares both joins with models that try every pair of rows. */
final class TimedJoinTest {
  private static final long WITHIN = 3;
  private static final String MATCH = "a.k = b.k AND a.v + b.v <> 3";
  private static final TimedInput LEFT = Rig.input("a", Edge.APPEND_ONLY);
  private static final TimedInput RIGHT = Rig.input("b", Edge.APPEND_ONLY);
  private static final TimedInput BOUNDED_LEFT = Rig.input("a", Edge.BOUNDED);
  private static final TimedInput BOUNDED_RIGHT = Rig.input("b", Edge.BOUNDED);

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(JoinKind.class)
  void pairsWithinABoundDoNotDependOnStepsOrRestarts(JoinKind kind) {
    Random random = new Random(kind.name().hashCode());
    List<Event> lefts = Rig.events(random, 100, 3);
    List<Event> rights = Rig.events(random, 100, 3);
    List<String> expected = paired(kind, punctual(lefts), punctual(rights));
    try (Rig rig = new Rig(folder)) {
      for (List<TimedInput> inputs : mixtures(kind == JoinKind.FULL || kind == JoinKind.SEMI)) {
        boolean streams = inputs.equals(List.of(LEFT, RIGHT));
        Operator join =
            TimedJoin.within(
                joining(inputs, kind), inputs.getFirst(), inputs.getLast(), WITHIN, rig.session());
        List<List<Event>> events =
            streams ? List.of(lefts, rights) : List.of(punctual(lefts), punctual(rights));
        Map<String, List<String>> rows = rig.run(join, inputs, events, random, streams ? 24 : 80);
        assertThat(rows.get(NodeType.MAIN))
            .isNotEmpty()
            .containsExactlyInAnyOrderElementsOf(expected);
        Rig.assertLate(events.getFirst(), rows.get(TimedJoin.TOO_LATE));
        Rig.assertLate(events.getLast(), rows.get(TimedJoin.TOO_LATE_RIGHT));
        assertThat(rig.mostState()).isLessThanOrEqualTo(100);
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"INNER", "LEFT", "ANTI"})
  void eachRowTakesTheVersionOfItsTime(JoinKind kind) {
    Random random = new Random(kind.name().hashCode());
    List<Event> lefts = Rig.events(random, 120, 4);
    List<Event> rights = Rig.events(random, 120, 4);
    try (Rig rig = new Rig(folder)) {
      for (List<TimedInput> inputs : mixtures(kind == JoinKind.LEFT)) {
        boolean streams = inputs.equals(List.of(LEFT, RIGHT));
        List<List<Event>> events =
            streams ? List.of(lefts, rights) : List.of(punctual(lefts), punctual(rights));
        Operator join =
            TimedJoin.asOf(
                joining(inputs, kind), inputs.getFirst(), inputs.getLast(), rig.session());
        Map<String, List<String>> rows = rig.run(join, inputs, events, random, streams ? 24 : 90);
        assertThat(rows.get(NodeType.MAIN))
            .isNotEmpty()
            .containsExactlyInAnyOrderElementsOf(
                lookedUp(kind, lefts, row -> newest(events.getLast(), row)));
        Rig.assertLate(events.getLast(), rows.get(TimedJoin.TOO_LATE_RIGHT));
        assertThat(rig.mostState()).isLessThanOrEqualTo(120);
      }
    }
  }

  /** A withdrawal has the time of the change, or else that of its row or an earlier one. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aChangingTableIsSeenAsItWas(boolean isTimeless) {
    Random random = new Random(isTimeless ? 1 : 2);
    Map<Long, Event> table = new HashMap<>();
    TreeMap<Long, Map<Long, Event>> history = new TreeMap<>();
    List<Event> changes = new ArrayList<>();
    for (long time = -60; time < 60; time++) {
      long key = random.nextInt(4);
      Event old = table.remove(key);
      if (old != null) {
        changes.add(
            new Event(
                old.id(), key, isTimeless ? old.t() - old.v() : time, old.v(), -1, time, time));
      }
      if (old == null || random.nextInt(3) > 0) {
        table.put(key, new Event(time + 60, key, time, random.nextInt(4), 1, time, time));
        changes.add(table.get(key));
      }
      Event last = changes.removeLast();
      changes.add(new Event(last.id(), key, last.t(), last.v(), last.sign(), time, time + 1));
      history.put(time, Map.copyOf(table));
    }
    List<Event> lefts = Rig.events(random, 120, 4);
    List<TimedInput> inputs = List.of(LEFT, Rig.input("b", Edge.changing(List.of("k"))));
    try (Rig rig = new Rig(folder)) {
      Operator join =
          TimedJoin.asOf(joining(inputs, JoinKind.LEFT), LEFT, inputs.getLast(), rig.session());
      assertThat(rig.run(join, inputs, List.of(lefts, changes), random, 24).get(NodeType.MAIN))
          .containsExactlyInAnyOrderElementsOf(
              lookedUp(
                  JoinKind.LEFT,
                  lefts,
                  row ->
                      Optional.ofNullable(history.floorEntry(row.t()))
                          .map(then -> then.getValue().get(row.k()))));
      assertThat(rig.mostState()).isLessThan(changes.size() / 2);
    }
  }

  private static List<List<TimedInput>> mixtures(boolean all) {
    return List.of(
            List.of(LEFT, RIGHT),
            List.of(BOUNDED_LEFT, BOUNDED_RIGHT),
            List.of(LEFT, BOUNDED_RIGHT),
            List.of(BOUNDED_LEFT, RIGHT))
        .subList(0, all ? 4 : 2);
  }

  private static Joining joining(List<TimedInput> inputs, JoinKind kind) {
    String ids = kind.pairs() ? "concat(a.id, '-', b.id)" : "a.id || '-'";
    return new Joining(
        inputs.getFirst().input(), inputs.getLast().input(), kind, MATCH, Map.of("ids", ids));
  }

  private static List<Event> punctual(List<Event> events) {
    return events.stream().filter(each -> !each.isLate()).toList();
  }

  private static boolean match(Event a, Event b) {
    return a.k() >= 0 && a.k() == b.k() && a.v() + b.v() != 3;
  }

  private static List<Event> partners(Event row, List<Event> others) {
    return others.stream()
        .filter(other -> match(row, other) && Math.abs(row.t() - other.t()) <= WITHIN)
        .toList();
  }

  private static List<String> paired(JoinKind kind, List<Event> lefts, List<Event> rights) {
    List<String> rows = new ArrayList<>();
    lefts.forEach(row -> emit(kind, row, partners(row, rights), rows));
    rights.stream()
        .filter(
            row ->
                (kind == JoinKind.RIGHT || kind == JoinKind.FULL) && partners(row, lefts).isEmpty())
        .forEach(row -> rows.add("-" + row.id()));
    return rows;
  }

  private static List<String> lookedUp(
      JoinKind kind, List<Event> lefts, Function<Event, Optional<Event>> version) {
    List<String> rows = new ArrayList<>();
    for (Event row : punctual(lefts)) {
      emit(
          kind, row, version.apply(row).filter(found -> match(row, found)).stream().toList(), rows);
    }
    return rows;
  }

  /** A late version holds from the watermark on. */
  private static Optional<Event> newest(List<Event> versions, Event row) {
    return versions.stream()
        .filter(each -> each.k() == row.k() && Math.max(each.t(), each.before()) <= row.t())
        .max(Comparator.comparingLong(Event::t).thenComparingLong(Event::id));
  }

  private static void emit(JoinKind kind, Event row, List<Event> partners, List<String> rows) {
    boolean isAlone =
        switch (kind) {
          case INNER, RIGHT -> false;
          case LEFT, FULL, ANTI -> partners.isEmpty();
          case SEMI -> !partners.isEmpty();
        };
    if (isAlone) {
      rows.add(row.id() + "-");
    } else if (kind.pairs()) {
      partners.forEach(partner -> rows.add(row.id() + "-" + partner.id()));
    }
  }
}
