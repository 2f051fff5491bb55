package dev.tarn.engine.stream.window;

import static java.util.Objects.requireNonNull;

import dev.tarn.engine.flow.Micros;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/** Windows by the time at which each is due. An entry lapses when its window's time changes. */
final class Agenda {
  private final NavigableMap<Long, List<Window>> entries = new TreeMap<>();
  private final ToLongFunction<Window> due;
  private long next = Micros.END;

  Agenda(ToLongFunction<Window> due) {
    this.due = due;
  }

  void add(Window window) {
    long time = due.applyAsLong(window);
    if (time != Micros.END) {
      entries.computeIfAbsent(time, _ -> new ArrayList<>()).add(window);
      next = Math.min(next, time);
    }
  }

  /** The earliest time, at which perhaps only lapsed entries are. */
  long next() {
    return next;
  }

  /** Takes off the windows of the earliest time, and visits those that are still due. */
  void takeNext(Consumer<Window> visitor) {
    long time = next;
    List<Window> windows = requireNonNull(entries.remove(time));
    findNext();
    windows.sort(Window.ORDER);
    for (Window window : windows) {
      if (holds(window, time)) {
        visitor.accept(window);
      }
    }
  }

  /** Lets go of the entries that have lapsed. */
  void prune() {
    entries.forEach((time, windows) -> windows.removeIf(window -> !holds(window, time)));
    entries.values().removeIf(List::isEmpty);
    findNext();
  }

  private boolean holds(Window window, long time) {
    return !window.isGone && due.applyAsLong(window) == time;
  }

  private void findNext() {
    next = entries.isEmpty() ? Micros.END : entries.firstKey();
  }
}
