package dev.tarn.visualizer.files;

import dev.tarn.visualizer.scene.Rect;
import java.util.ArrayList;
import java.util.List;

/**
 * Stacks areas in rows from the floor of a box, in their order. What is added at the end moves
 * nothing but the top row.
 */
final class Strips {
  /** Below this, an area would be too small to see and to point at. */
  static final double LEAST_AREA = 130;

  private static final double LEAST_SIDE = 7;

  /** The width for its height that suits a tile's words. */
  private static final double SHAPE = 1.5;

  private Strips() {}

  static List<Rect> stack(List<Double> wanted, Rect box) {
    List<Double> areas = wanted.stream().map(area -> Math.max(LEAST_AREA, area)).toList();
    List<Rect> places = new ArrayList<>();
    double top = 0;
    for (int from = 0; from < areas.size(); ) {
      double sum = 0;
      double largest = 0;
      int to = from;
      // A row is full once it is as high as its largest area would like to be.
      while (to < areas.size() && (to == from || sum / box.width() < height(largest, box) * 0.85)) {
        sum += areas.get(to);
        largest = Math.max(largest, areas.get(to++));
      }
      double height = sum / box.width();
      if (to == areas.size()) {
        height =
            Math.max(
                height, Math.min(height(largest, box), Math.max(LEAST_SIDE, box.height() - top)));
      }
      row(areas.subList(from, to), top, height, box.width(), places);
      top += height;
      from = to;
    }
    double squeeze = Math.min(1, box.height() / top);
    return places.stream()
        .map(
            it ->
                new Rect(
                    box.x() + it.x(),
                    box.bottom() - it.bottom() * squeeze,
                    it.width(),
                    it.height() * squeeze))
        .toList();
  }

  private static double height(double area, Rect box) {
    return Math.min(box.height(), Math.sqrt(area / SHAPE));
  }

  private static void row(
      List<Double> areas, double top, double height, double room, List<Rect> places) {
    double total = areas.stream().mapToDouble(area -> Math.max(LEAST_SIDE, area / height)).sum();
    double x = 0;
    for (double area : areas) {
      double width = Math.max(LEAST_SIDE, area / height) * Math.min(1, room / total);
      places.add(new Rect(x, top, width, height));
      x += width;
    }
  }
}
