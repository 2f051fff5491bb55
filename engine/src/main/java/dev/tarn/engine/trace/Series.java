package dev.tarn.engine.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Events of one kind, within a budget. Past it, every second one is kept, then every fourth and so
 * on, so that they stay evenly spread. The first and the latest are always there.
 */
final class Series {
  private final long budget;
  private final List<Member> members = new ArrayList<>();
  private long weight;
  private long added;
  private long stride = 1;

  /** An entry, and its place among those of all series. */
  record Placed(long place, Trace.Entry entry) {}

  private record Member(long ordinal, long weight, Placed placed) {}

  Series(long budget) {
    this.budget = budget;
  }

  void add(Placed placed, long cost) {
    if (!members.isEmpty() && members.getLast().ordinal() % stride != 0) {
      weight -= members.removeLast().weight();
    }
    while (weight + cost > budget && members.size() > 1) {
      stride *= 2;
      members.removeIf(member -> member.ordinal() % stride != 0);
      weight = members.stream().mapToLong(Member::weight).sum();
    }
    members.add(new Member(added++, cost, placed));
    weight += cost;
  }

  Stream<Placed> kept() {
    return members.stream().map(Member::placed);
  }
}
