package dev.tarn.engine.stream.window;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** The windows that are in memory. */
final class Windows {
  private final Map<Key, Group> groups = new HashMap<>();
  private Longs forgotten = new Longs();
  private int size;

  /** A key's windows. Call {@link #tidy} if none may have been added. */
  Group of(Key key) {
    return groups.computeIfAbsent(key, Group::new);
  }

  void add(Group group, Window window) {
    group.add(window);
    size++;
  }

  /** Takes a window out of its group, which stays even if it is left empty. */
  void remove(Group group, Window window) {
    group.remove(window);
    window.isGone = true;
    size--;
    forget(window);
  }

  void remove(Window window) {
    Group group = of(window.key);
    remove(group, window);
    tidy(group);
  }

  void tidy(Group group) {
    if (group.isEmpty()) {
      groups.remove(group.key);
    }
  }

  /** Says that what the last checkpoint has of a window no longer holds. */
  void forget(Window window) {
    if (window.id != 0) {
      forgotten.add(window.id);
      window.id = 0;
    }
  }

  /** The ids that were forgotten since this was last called. */
  Longs takeForgotten() {
    Longs ids = forgotten;
    forgotten = new Longs();
    return ids;
  }

  int size() {
    return size;
  }

  List<Window> where(Predicate<Window> test) {
    return groups.values().stream().flatMap(Group::all).filter(test).toList();
  }
}
