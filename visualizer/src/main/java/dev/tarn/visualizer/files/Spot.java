package dev.tarn.visualizer.files;

import dev.tarn.engine.table.FileEntry;
import dev.tarn.engine.table.FileEntry.Partition;
import dev.tarn.visualizer.scene.Target;
import java.util.List;
import java.util.Optional;

/** What can be clicked on the map, besides a single file. */
public sealed interface Spot extends Target {
  /**
   * A part of the map that can fill it: a run of partitions, or some of one partition's data files.
   *
   * @param from the place of the first of those files, by age
   * @param to the place after the last
   */
  record Region(Partition first, Partition last, int from, int to) implements Spot {
    static Region of(List<Partition> run) {
      return new Region(run.getFirst(), run.getLast(), 0, Integer.MAX_VALUE);
    }

    /** Such as {@code 2026-03-01 … 2026-03-09}. */
    String title() {
      if (first.fields().isEmpty()) {
        return "all files";
      }
      return first.equals(last) ? first.label() : first.label() + " … " + last.label();
    }

    List<Partition> among(List<Partition> ordered) {
      PartitionOrder least = PartitionOrder.of(first);
      PartitionOrder most = PartitionOrder.of(last);
      return ordered.stream()
          .map(PartitionOrder::of)
          .filter(it -> it.compareTo(least) >= 0 && it.compareTo(most) <= 0)
          .map(PartitionOrder::partition)
          .toList();
    }
  }

  /** Files that are drawn as one, and the region that shows them apart, if any does. */
  record Group(String id, List<FileEntry> files, Optional<Region> region) implements Spot {}

  /** The way out of a region. */
  record Back() implements Spot {}

  /** The files that are on the disk only for older snapshots. */
  record Retired() implements Spot {}
}
