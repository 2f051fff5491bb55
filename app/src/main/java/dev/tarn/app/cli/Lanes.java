package dev.tarn.app.cli;

import dev.tarn.visualizer.history.Commit;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;

/** One row of a history graph, in box-drawing characters. */
final class Lanes {
  /** By the sum of the directions in which a line leaves: up 1, down 2, left 4, right 8. */
  private static final String JOINTS = " ╵╷│╴╯╮┤╶╰╭├─┴┬┼";

  private Lanes() {}

  static String draw(Commit commit, int lanes) {
    IntSummaryStatistics joined =
        IntStream.range(0, lanes).filter(lane -> joins(commit, lane)).summaryStatistics();
    StringBuilder row = new StringBuilder();
    for (int lane = 0; lane < lanes; lane++) {
      boolean left = lane > joined.getMin() && lane <= joined.getMax();
      boolean right = lane >= joined.getMin() && lane < joined.getMax();
      boolean passes = commit.passing().contains(lane);
      boolean up = passes || commit.arriving().contains(lane);
      boolean down = passes || commit.leaving().orElse(-1) == lane;
      if (lane > 0) {
        row.append(left ? '─' : ' ');
      }
      if (lane == commit.lane()) {
        row.append('●');
      } else if (passes && !joins(commit, lane)) {
        row.append('│');
      } else {
        row.append(JOINTS.charAt((up ? 1 : 0) + (down ? 2 : 0) + (left ? 4 : 0) + (right ? 8 : 0)));
      }
    }
    return row.toString();
  }

  private static boolean joins(Commit commit, int lane) {
    return lane == commit.lane()
        || commit.arriving().contains(lane)
        || commit.leaving().orElse(-1) == lane;
  }
}
