package dev.tarn.visualizer.files;

import dev.tarn.visualizer.files.Piece.Fate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Which removed tiles each new tile is made from. Metadata does not record that, so within a bin
 * they are matched in order, by their share of the bytes.
 */
final class Flows {
  private final Map<String, List<Tile>> sources = new HashMap<>();

  /** Both lists have each bin's tiles. */
  Flows(List<List<Tile>> before, List<List<Tile>> after) {
    List<Tile> strayGone = new ArrayList<>();
    List<Tile> strayCome = new ArrayList<>();
    for (int bin = 0; bin < before.size(); bin++) {
      List<Tile> gone = before.get(bin).stream().filter(it -> it.fate() == Fate.CHOSEN).toList();
      List<Tile> come = after.get(bin).stream().filter(it -> it.fate() == Fate.ADDED).toList();
      if (gone.isEmpty() || come.isEmpty()) {
        strayGone.addAll(gone);
        strayCome.addAll(come);
      } else {
        match(gone, come);
      }
    }
    // Files of an earlier partitioning go to other bins.
    match(strayGone, strayCome);
  }

  List<Tile> into(Tile tile) {
    return sources.getOrDefault(tile.id(), List.of());
  }

  private void match(List<Tile> gone, List<Tile> come) {
    if (gone.isEmpty() || come.isEmpty()) {
      return;
    }
    double[] goneEnds = ends(gone);
    double[] comeEnds = ends(come);
    for (int i = 0; i < gone.size(); i++) {
      Tile target = come.get(over(comeEnds, middle(goneEnds, i)));
      sources.computeIfAbsent(target.id(), _ -> new ArrayList<>()).add(gone.get(i));
    }
    for (int i = 0; i < come.size(); i++) {
      sources.putIfAbsent(come.get(i).id(), List.of(gone.get(over(goneEnds, middle(comeEnds, i)))));
    }
  }

  /** Where each tile ends, if all lie end to end from 0 to 1. */
  private static double[] ends(List<Tile> tiles) {
    double[] ends = tiles.stream().mapToDouble(tile -> tile.bytes() + 1.0).toArray();
    Arrays.parallelPrefix(ends, Double::sum);
    return Arrays.stream(ends).map(end -> end / ends[ends.length - 1]).toArray();
  }

  private static double middle(double[] ends, int tile) {
    return ((tile == 0 ? 0 : ends[tile - 1]) + ends[tile]) / 2;
  }

  private static int over(double[] ends, double point) {
    int found = Arrays.binarySearch(ends, point);
    return found < 0 ? -found - 1 : found;
  }
}
