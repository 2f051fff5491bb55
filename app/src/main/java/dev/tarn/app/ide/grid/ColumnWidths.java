package dev.tarn.app.ide.grid;

import dev.tarn.engine.data.Rows;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Where each column starts and ends. A width that the user has set stays with its name. */
final class ColumnWidths {
  static final double LETTER = 7.25;
  private static final double HEADER_LETTER = 7.8;
  static final double PADDING = 28;
  private static final double SORT_ARROW = 14;
  private static final double NARROWEST = 48;
  private static final double WIDEST_UNASKED = 320;
  private static final double WIDEST = 2_200;
  private static final int LONGEST_TYPE = 16;
  private static final int SAMPLED_ROWS = 50;

  private final Map<String, Double> chosen = new HashMap<>();
  private Rows rows = new Rows(List.of(), List.of(), false);
  private double[] edges = {0};

  /** Fits new rows. The same columns only ever grow, so that sorting does not shake them. */
  void fit(Rows next) {
    boolean same = next.columns().equals(rows.columns());
    rows = next;
    double[] fitted = new double[next.columns().size() + 1];
    int step = Math.max(1, next.values().size() / SAMPLED_ROWS);
    for (int column = 0; column < next.columns().size(); column++) {
      double natural = Math.min(WIDEST_UNASKED, natural(column, step));
      fitted[column + 1] =
          fitted[column]
              + chosen.getOrDefault(name(column), Math.max(natural, same ? width(column) : 0));
    }
    edges = fitted;
  }

  void resize(int column, double wish) {
    double width = Math.clamp(Math.rint(wish), NARROWEST, WIDEST);
    double change = width - width(column);
    chosen.put(name(column), width);
    for (int later = column + 1; later < edges.length; later++) {
      edges[later] += change;
    }
  }

  void resizeToContent(int column) {
    resize(column, natural(column, 1));
  }

  double start(int column) {
    return edges[column];
  }

  double width(int column) {
    return edges[column + 1] - edges[column];
  }

  double total() {
    return edges[edges.length - 1];
  }

  /** The column at {@code x}, or the nearest one. */
  int at(double x) {
    int found = Arrays.binarySearch(edges, x);
    return Math.clamp(found >= 0 ? found : -found - 2, 0, Math.max(0, edges.length - 2));
  }

  private String name(int column) {
    return rows.columns().get(column).name();
  }

  private double natural(int column, int step) {
    int letters = Math.min(LONGEST_TYPE, rows.columns().get(column).type().label().length());
    // From the end, where a column that counts upwards is at its widest.
    for (int row = rows.values().size() - 1; row >= 0; row -= step) {
      letters =
          Math.max(letters, CellText.letters(CellText.line(rows.values().get(row).get(column))));
    }
    double header = CellText.letters(name(column)) * HEADER_LETTER + SORT_ARROW;
    return Math.ceil(Math.max(letters * LETTER, header) + PADDING);
  }
}
