package dev.tarn.engine.stream.window;

import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The windows of one key that are in memory, by their ends. */
final class Group {
  final Key key;
  final NavigableMap<Long, Window> windows = new TreeMap<>();
  @Nullable Points points;

  Group(Key key) {
    this.key = key;
  }

  Points points() {
    if (points == null) {
      points = new Points();
    }
    return points;
  }

  void add(Window window) {
    if (window.isPoint) {
      points().add(window);
    } else {
      windows.put(window.end, window);
    }
  }

  void remove(Window window) {
    if (window.isPoint) {
      points().remove(window);
    } else {
      windows.remove(window.end);
    }
  }

  boolean isEmpty() {
    return windows.isEmpty() && (points == null || points.isEmpty());
  }

  Stream<Window> all() {
    return points == null
        ? windows.values().stream()
        : Stream.concat(windows.values().stream(), points.all());
  }
}
