package dev.tarn.app.cli;

import dev.tarn.visualizer.history.History;
import dev.tarn.visualizer.history.Link;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Draws a history's graph in box-drawing characters, a row at a time from the top. */
final class Lanes {
  /** By the sum of the directions in which a line leaves: up 1, down 2, left 4, right 8. */
  private static final String JOINTS = " ╵╷│╴╯╮┤╶╰╭├─┴┬┼";

  private final History history;

  /** For each lane, the row at which its line ends. */
  private final int[] ends;

  private int row;
  private int link;

  Lanes(History history) {
    this.history = history;
    this.ends = new int[history.lanes()];
    Arrays.fill(ends, -1);
  }

  String next() {
    int[] above = ends.clone();
    BitSet joined = new BitSet();
    joined.set(history.lane(row));
    for (int lane = 0; lane < ends.length; lane++) {
      if (above[lane] == row) {
        joined.set(lane);
      }
    }
    List<Link> links = history.links();
    for (; link < links.size() && links.get(link).from() == row; link++) {
      ends[links.get(link).lane()] = links.get(link).to();
      joined.set(links.get(link).lane());
    }
    StringBuilder text = new StringBuilder();
    for (int lane = 0; lane < ends.length; lane++) {
      boolean left = lane > joined.nextSetBit(0) && lane < joined.length();
      boolean right = lane >= joined.nextSetBit(0) && lane < joined.length() - 1;
      if (lane > 0) {
        text.append(left ? '─' : ' ');
      }
      if (lane == history.lane(row)) {
        text.append(dot());
      } else if (above[lane] > row && !joined.get(lane)) {
        text.append('│');
      } else {
        int up = above[lane] >= row ? 1 : 0;
        int down = ends[lane] > row ? 2 : 0;
        text.append(JOINTS.charAt(up + down + (left ? 4 : 0) + (right ? 8 : 0)));
      }
    }
    row++;
    return text.toString();
  }

  private char dot() {
    return switch (history.commits().get(row).standing()) {
      case MAIN, BRANCH, TAGGED -> '●';
      case STAGED -> '◌';
      case FAILED -> '×';
      case COPIED, ROLLED_BACK, DISCARDED, ABANDONED -> '○';
    };
  }
}
