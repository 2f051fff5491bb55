package dev.tarn.engine.stream.window;

import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A key's points, by their time. It keeps the content of the range last asked for, so that the next
 * sliding window costs only the points that enter and leave.
 */
final class Points {
  private final NavigableMap<Long, Window> points = new TreeMap<>();
  private @Nullable Content range;
  private long from;
  private long to;

  @Nullable Window at(long time) {
    return points.get(time);
  }

  void add(Window point) {
    points.put(point.start, point);
    include(point.start, point.content);
  }

  /** Adds rows to a point that is here. */
  void add(Window point, Content rows) {
    point.content.add(rows);
    point.isChanged = true;
    include(point.start, rows);
  }

  void remove(Window point) {
    points.remove(point.start);
    if (range != null
        && point.start >= from
        && point.start < to
        && !range.subtract(point.content)) {
      range = null;
    }
  }

  boolean isEmpty() {
    return points.isEmpty();
  }

  Stream<Window> all() {
    return points.values().stream();
  }

  /** Adds the rows in [start, end) to a content. */
  void collect(long start, long end, Content into, boolean isExact) {
    Content known = range;
    if (known == null
        || !isExact
        || start >= to
        || end <= from
        || !subtract(known, from, start)
        || !subtract(known, end, to)) {
      known = into.blank();
      from = start;
      to = start;
    }
    for (Window point : between(start, from)) {
      known.add(point.content);
    }
    for (Window point : between(to, end)) {
      known.add(point.content);
    }
    range = known;
    from = start;
    to = end;
    into.add(known);
  }

  private void include(long time, Content rows) {
    if (range != null && time >= from && time < to) {
      range.add(rows);
    }
  }

  private boolean subtract(Content known, long start, long end) {
    return between(start, end).stream().allMatch(point -> known.subtract(point.content));
  }

  private Collection<Window> between(long start, long end) {
    return start < end ? points.subMap(start, end).values() : List.of();
  }
}
