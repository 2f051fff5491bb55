package dev.tarn.visualizer.history;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gives each commit and each line a lane, so that no line runs through another commit's dot. */
final class Lanes {
  private static final int MAIN = 0;

  private final int[] dots;
  private final List<Link> links = new ArrayList<>();
  private final BitSet taken = new BitSet();

  /** The lines that are on their way down, by the row that they lead to. */
  private final Map<Integer, List<Link>> heading = new HashMap<>();

  private int count = 1;

  Lanes(List<Commit> commits, Map<Long, Integer> rows) {
    dots = new int[commits.size()];
    for (int row = 0; row < dots.length; row++) {
      Commit commit = commits.get(row);
      List<Link> arriving = Optional.ofNullable(heading.remove(row)).orElse(List.of());
      arriving.forEach(link -> taken.clear(link.lane()));
      dots[row] = commit.standing() == Standing.MAIN ? MAIN : sideLane(arriving);
      count = Math.max(count, dots[row] + 1);
      int parent = commit.parent().isPresent() ? row(rows, commit.parent().getAsLong()) : -1;
      if (parent > row) {
        int lane = dots[row] == MAIN ? MAIN : shared(row, parent).orElse(dots[row]);
        open(new Link(row, parent, lane, Link.Kind.PARENT));
      }
      int source = commit.source().map(found -> row(rows, found.id())).orElse(-1);
      if (source > row) {
        int own = dots[row];
        int lane =
            shared(row, source).filter(found -> found != MAIN).orElseGet(() -> freeLaneBeside(own));
        open(new Link(row, source, lane, commit.source().orElseThrow().kind()));
      }
    }
  }

  int of(int row) {
    return dots[row];
  }

  int count() {
    return count;
  }

  List<Link> links() {
    return Collections.unmodifiableList(links);
  }

  private static int row(Map<Long, Integer> rows, long id) {
    return rows.getOrDefault(id, -1);
  }

  /**
   * A branch keeps the lane of its child, and a source takes that of the line which leads to it.
   */
  private int sideLane(List<Link> arriving) {
    List<Link> sideways = arriving.stream().filter(link -> link.lane() != MAIN).toList();
    return sideways.stream()
        .filter(link -> link.kind() == Link.Kind.PARENT)
        .findFirst()
        .or(() -> sideways.stream().findFirst())
        .map(Link::lane)
        .orElseGet(() -> taken.nextClearBit(MAIN + 1));
  }

  /**
   * The lane of a line that leads to the same row, so that many siblings do not need as many lanes.
   * Main's is joined only at the dot, or the fork would seem to lie between two commits.
   */
  private Optional<Integer> shared(int from, int to) {
    return heading.getOrDefault(to, List.of()).stream()
        .map(Link::lane)
        .filter(lane -> lane != MAIN || to == from + 1)
        .findFirst();
  }

  private int freeLaneBeside(int own) {
    int lane = taken.nextClearBit(MAIN + 1);
    return lane == own ? taken.nextClearBit(own + 1) : lane;
  }

  private void open(Link link) {
    links.add(link);
    count = Math.max(count, link.lane() + 1);
    if (!taken.get(link.lane())) {
      taken.set(link.lane());
      heading.computeIfAbsent(link.to(), _ -> new ArrayList<>()).add(link);
    }
  }
}
