package dev.tarn.visualizer.files;

import dev.tarn.engine.table.FileEntry.Partition;
import dev.tarn.visualizer.scene.Rect;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The grid of bins: one for each partition, or for each run of them if there are too many. */
final class Bins {
  static final double HEADING = 18;

  private static final double GAP = 6;
  private static final double LEAST_WIDTH = 92;
  private static final double LEAST_HEIGHT = 68;
  private static final int MOST = 48;
  private static final int MOST_RUNS = 16;

  /** How much taller than the fullest bin a bin may be before all files are drawn larger. */
  private static final double SLACK = 6;

  private static final double GROWTH = 1.25;

  private final List<Bin> bins = new ArrayList<>();
  private final boolean hasHeadings;
  private final double capacity;

  /** A place for a run of partitions of one spec. */
  record Bin(List<Partition> partitions, Rect place) {
    private static final double HEADER = 35;

    String id() {
      return "bin:" + spec() + ":" + partitions.getFirst();
    }

    int spec() {
      return partitions.getFirst().spec();
    }

    Rect body() {
      return new Rect(
          place.x() + 4,
          place.y() + HEADER,
          Math.max(8, place.width() - 8),
          Math.max(8, place.height() - HEADER - 4));
    }
  }

  /**
   * @param now the bytes of data in each partition that the step touches
   * @param atEnd the same at the end of the line, in order
   */
  Bins(
      Map<Partition, Long> now,
      Map<Partition, Long> atEnd,
      Optional<Spot.Region> region,
      Rect room) {
    List<Partition> slots = slots(now.keySet(), atEnd.keySet());
    List<Partition> shown = region.map(it -> it.among(slots)).orElse(slots);
    hasHeadings = shown.stream().map(Partition::spec).distinct().count() > 1;
    double heading = hasHeadings ? HEADING : 0;
    int columns = (int) Math.max(2, (room.width() + GAP) / (LEAST_WIDTH + GAP));
    int rows = (int) Math.max(1, (room.height() + GAP) / (LEAST_HEIGHT + heading + GAP));
    int most = Math.min(shown.size() <= MOST ? MOST : MOST_RUNS, columns * rows);
    place(runs(shown, most), room, heading);
    capacity = capacity(fullest(now), fullest(atEnd));
  }

  List<Bin> all() {
    return bins;
  }

  /** Whether the bins are of several specs, and each row has room above it to say which. */
  boolean hasHeadings() {
    return hasHeadings;
  }

  /** The bytes that fill a bin. */
  double capacity() {
    return capacity;
  }

  /** Partitions that are still to come have their places, once their spec is in use. */
  private static List<Partition> slots(Set<Partition> now, Set<Partition> atEnd) {
    Set<Integer> specs = new HashSet<>();
    now.forEach(partition -> specs.add(partition.spec()));
    Set<Partition> slots = new LinkedHashSet<>();
    atEnd.stream().filter(partition -> specs.contains(partition.spec())).forEach(slots::add);
    return slots.addAll(now) ? PartitionOrder.sorted(slots) : List.copyOf(slots);
  }

  private static List<List<Partition>> runs(List<Partition> partitions, int most) {
    for (int length = Math.max(1, Math.ceilDiv(partitions.size(), most));
        ;
        length += 1 + length / 16) {
      List<List<Partition>> runs = new ArrayList<>();
      int from = 0;
      for (int to = 1; to <= partitions.size(); to++) {
        if (to == partitions.size()
            || to - from == length
            || partitions.get(to).spec() != partitions.get(from).spec()) {
          runs.add(partitions.subList(from, to));
          from = to;
        }
      }
      if (runs.size() <= most || length >= partitions.size()) {
        return runs;
      }
    }
  }

  private void place(List<List<Partition>> runs, Rect room, double heading) {
    int columns = 1;
    double best = Double.NEGATIVE_INFINITY;
    for (int count = 1; count <= runs.size(); count++) {
      double width = (room.width() + GAP) / count - GAP;
      double height = (room.height() + GAP) / Math.ceilDiv(runs.size(), count) - GAP - heading;
      double score = Math.min(width / LEAST_WIDTH, height / LEAST_HEIGHT);
      if (score > best) {
        best = score;
        columns = count;
      }
    }
    double width = Math.floor((room.width() + GAP) / columns);
    double height =
        Math.floor((room.height() + GAP) / Math.max(1, Math.ceilDiv(runs.size(), columns)));
    for (int i = 0; i < runs.size(); i++) {
      int row = i / columns;
      double y = room.y() + row * height + heading;
      bins.add(
          new Bin(
              runs.get(i),
              new Rect(
                  room.x() + i % columns * width,
                  y,
                  width - GAP,
                  Math.max(44, height - GAP - heading))));
    }
  }

  private double fullest(Map<Partition, Long> sizes) {
    return bins.stream()
        .mapToLong(bin -> bin.partitions.stream().mapToLong(it -> sizes.getOrDefault(it, 0L)).sum())
        .max()
        .orElse(0);
  }

  /** It changes in steps from what the end needs, so most commits leave it as it is. */
  private static double capacity(double now, double atEnd) {
    double capacity = Math.max(1, atEnd) * GROWTH;
    while (capacity < now) {
      capacity *= GROWTH;
    }
    while (capacity > Math.max(1, now) * SLACK) {
      capacity /= SLACK;
    }
    return capacity;
  }
}
