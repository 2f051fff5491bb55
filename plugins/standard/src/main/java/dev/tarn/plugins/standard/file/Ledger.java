package dev.tarn.plugins.standard.file;

import dev.tarn.engine.flow.Workbench;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * The marks of all files that a stream has read. A checkpoint writes those that changed, as a
 * volume, and joins volumes of about one size, so that there are few.
 */
final class Ledger {
  /** So few changes are kept in the checkpoint itself. */
  private static final int MOST_LOOSE = 16;

  private final Workbench bench;
  private final Map<String, Mark> marks = new HashMap<>();
  private final Map<String, Mark> loose = new TreeMap<>();
  private final List<Volume> volumes;

  /**
   * What a checkpoint keeps. Its form is part of the stored format.
   *
   * @param volumes the oldest first
   */
  record Kept(List<Volume> volumes, Map<String, Mark> loose) {
    static final Kept NOTHING = new Kept(List.of(), Map.of());
  }

  /** A file of marks. */
  record Volume(String file, int marks) {}

  private record Contents(Map<String, Mark> marks) {}

  Ledger(Workbench bench, Kept kept) {
    this.bench = bench;
    this.volumes = new ArrayList<>(kept.volumes());
    volumes.forEach(volume -> marks.putAll(read(volume)));
    loose.putAll(kept.loose());
    marks.putAll(loose);
  }

  Mark mark(String file) {
    return marks.getOrDefault(file, Mark.START);
  }

  Set<String> files() {
    return marks.keySet();
  }

  void put(String file, Mark mark) {
    if (!mark.equals(mark(file))) {
      marks.put(file, mark);
      loose.put(file, mark);
    }
  }

  Kept save() {
    if (loose.size() > MOST_LOOSE) {
      while (!volumes.isEmpty() && volumes.getLast().marks() <= 2 * loose.size()) {
        read(volumes.removeLast()).forEach(loose::putIfAbsent);
      }
      volumes.add(new Volume(Jottings.keep(bench, new Contents(loose)), loose.size()));
      loose.clear();
    }
    return new Kept(List.copyOf(volumes), new TreeMap<>(loose));
  }

  private Map<String, Mark> read(Volume volume) {
    return Jottings.as(Jottings.read(bench, volume.file()), Contents.class).marks();
  }
}
